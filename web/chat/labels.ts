import type { RunStatus, Verification } from "../../bindings/coding/result.js";

const en = {
  conversation: "Conversation",
  message: "Message",
  you: "You",
  assistant: "Assistant",
  codingAgent: "Coding agent",
  emptyAssistant: "What would you like to do?",
  emptyCoding: "Ask about the project, or give the agent a task.",
  placeholder: "Type a request",
  placeholderChat: "Chat, or {key}+Enter to ask the agent",
  placeholderAgent: "Give the agent a task",
  placeholderPlan: "Describe what to plan",
  send: "Send",
  stop: "Stop",
  clear: "Clear the chat",
  retry: "Try again",
  files: "Agent: files",
  filesHint: "Every message goes to the agent, which may change files",
  plan: "Plan",
  planHint: "The agent only reads, and answers with a plan",
  runPlan: "Run plan",
  planIsReadOnly: "Turn on “Agent: files” to let it change files.",
  settings: "Chat settings",
  maxSteps: "Maximum steps",
  noLimit: "No limit",
  useGit: "Use git",
  initGit: "Initialise git",
  noGit: "Git is not available for this project. Rollback works without it.",
  working: "Working…",
  done: "Done.",
  stopped: "Stopped.",
  failed: "Failed",
  testsRunning: "Running the tests…",
  testsPassed: "Tests passed",
  testsFailed: "Tests failed",
  approval: "Allow this?",
  allow: "Allow",
  deny: "Deny",
  status: ({ line }: RunStatus) => line,
};

/** The element's own words. Messages from the runtime, such as errors, are in English. */
export type Labels = typeof en;

const statusLine = (...parts: (string | false)[]) => `[${parts.filter(Boolean).join(" | ")}]`;

const RU_STEPS: Record<string, string> = { one: "шаг", few: "шага" };
const RU_VERIFICATION: Record<Verification, string> = {
  "not-required": "",
  passed: "тесты пройдены",
  failed: "тесты не пройдены",
  unproven: "тесты не дали ответа",
  "syntax-only": "проверен только синтаксис",
  "no-tests": "тестов нет",
};

const ru: Labels = {
  conversation: "Переписка",
  message: "Сообщение",
  you: "Вы",
  assistant: "Помощник",
  codingAgent: "Агент-программист",
  emptyAssistant: "Что нужно сделать?",
  emptyCoding: "Спросите о проекте или дайте агенту задачу.",
  placeholder: "Введите запрос",
  placeholderChat: "Чат, или {key}+Enter — агенту",
  placeholderAgent: "Дайте агенту задачу",
  placeholderPlan: "Опишите, что спланировать",
  send: "Отправить",
  stop: "Стоп",
  clear: "Очистить чат",
  retry: "Повторить",
  files: "Агент: файлы",
  filesHint: "Каждое сообщение получает агент, и он может менять файлы",
  plan: "План",
  planHint: "Агент только читает и отвечает планом",
  runPlan: "Выполнить план",
  planIsReadOnly: "Включите «Агент: файлы», чтобы разрешить менять файлы.",
  settings: "Настройки чата",
  maxSteps: "Максимум шагов",
  noLimit: "Без ограничения",
  useGit: "Использовать git",
  initGit: "Создать репозиторий git",
  noGit: "Для этого проекта git недоступен. Откат работает и без него.",
  working: "Работаю…",
  done: "Готово.",
  stopped: "Остановлено.",
  failed: "Ошибка",
  testsRunning: "Идут тесты…",
  testsPassed: "Тесты пройдены",
  testsFailed: "Тесты не пройдены",
  approval: "Разрешить это действие?",
  allow: "Разрешить",
  deny: "Отклонить",
  status: ({ mode, steps, verification, alreadyFailing }) =>
    statusLine(
      mode === "plan" ? "план" : "агент",
      `${steps} ${RU_STEPS[new Intl.PluralRules("ru").select(steps)] ?? "шагов"}`,
      RU_VERIFICATION[verification],
      alreadyFailing > 0 && `падали и раньше: ${alreadyFailing}`,
    ),
};

const ZH_VERIFICATION: Record<Verification, string> = {
  "not-required": "",
  passed: "测试通过",
  failed: "测试未通过",
  unproven: "测试结果不确定",
  "syntax-only": "仅检查了语法",
  "no-tests": "没有测试",
};

const zh: Labels = {
  conversation: "对话",
  message: "消息",
  you: "你",
  assistant: "助手",
  codingAgent: "编程智能体",
  emptyAssistant: "需要做什么？",
  emptyCoding: "询问项目，或给智能体布置任务。",
  placeholder: "输入请求",
  placeholderChat: "聊天，或按 {key}+Enter 发给智能体",
  placeholderAgent: "给智能体布置任务",
  placeholderPlan: "描述要规划的内容",
  send: "发送",
  stop: "停止",
  clear: "清空对话",
  retry: "重试",
  files: "智能体：文件",
  filesHint: "每条消息都发给智能体，它可以修改文件",
  plan: "计划",
  planHint: "智能体只读取文件，并给出计划",
  runPlan: "执行计划",
  planIsReadOnly: "开启“智能体：文件”后才能修改文件。",
  settings: "对话设置",
  maxSteps: "最大步数",
  noLimit: "不限制",
  useGit: "使用 git",
  initGit: "初始化 git",
  noGit: "此项目无法使用 git，但仍可回滚。",
  working: "处理中…",
  done: "已完成。",
  stopped: "已停止。",
  failed: "出错",
  testsRunning: "正在运行测试…",
  testsPassed: "测试通过",
  testsFailed: "测试未通过",
  approval: "允许此操作吗？",
  allow: "允许",
  deny: "拒绝",
  status: ({ mode, steps, verification, alreadyFailing }) =>
    statusLine(
      mode === "plan" ? "计划" : "智能体",
      `${steps} 步`,
      ZH_VERIFICATION[verification],
      alreadyFailing > 0 && `${alreadyFailing} 个测试此前已失败`,
    ),
};

const LANGUAGES = new Map(Object.entries({ en, ru, zh }));

/** The labels for a language tag such as "zh-Hans". English stands in for any other language. */
export function labelsFor(tag: string): Labels {
  return LANGUAGES.get(tag.toLowerCase().split("-")[0] ?? "") ?? en;
}
