import { paginate } from "./pagination.js";

export function listArticles(articles, query = {}) {
  const published = articles.filter((article) => !article.draft);
  return paginate(published, Number(query.page ?? 1));
}
