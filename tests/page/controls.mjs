// Ways to drive a page as a person would.
import axe from "axe-core";

/** Far longer than anything takes, so that a busy machine fails no test. */
export const PATIENCE_MS = Number(process.env.PIPIT_TEST_PATIENCE ?? 300_000);

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export async function seriousProblems(page) {
  await page.evaluate(axe.source);
  // Colours in the middle of a change of theme are nobody's design.
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  });
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target, failureSummary }) => `${target} ${failureSummary}`)}`);
}

/** Leaves the page's origin `room` more bytes. Returns the function that lifts the limit. */
export async function limitStorage(page, room = 0) {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const { usage } = await devtools.send("Storage.getUsageAndQuota", { origin });
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + room });
  return () => devtools.send("Storage.overrideQuotaForOrigin", { origin });
}
