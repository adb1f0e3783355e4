import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))],
    color: "var(--code-function)",
  },
  { tag: tags.comment, color: "var(--muted)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.7" },
  ".cm-content": { padding: "0.6rem 0" },
  ".cm-cursor": { borderColor: "var(--text)" },
  ".cm-gutters": { border: "none", paddingLeft: "0.6rem", background: "var(--panel)", color: "var(--muted)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--text) 4%, transparent)" },
  "& .cm-selectionLayer .cm-selectionBackground": { background: "var(--selection) !important" },
  ".cm-panels, .cm-tooltip": { borderColor: "var(--border)", background: "var(--surface)", color: "var(--text)" },
  ".cm-button": { backgroundImage: "none" },
});

function languageOf(path: string) {
  if (/\.pyi?$/.test(path)) return python();
  return /\.([cm]?[jt]sx?|json)$/.test(path) ? javascript({ jsx: true, typescript: /\.[cm]?ts/.test(path) }) : [];
}

export function createEditor(parent: Element, path: string, text: string, onEdit: (text: string) => void): EditorView {
  const extensions = [
    basicSetup,
    look,
    syntaxHighlighting(colours),
    languageOf(path),
    // In a file of mixed line endings, each carriage return stays where it is.
    text.includes("\r") ? EditorState.lineSeparator.of("\n") : [],
    EditorView.contentAttributes.of({ "aria-label": `Contents of ${path}`, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
  ];
  return new EditorView({ parent, doc: text, extensions });
}
