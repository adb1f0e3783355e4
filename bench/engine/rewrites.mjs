// What the coding agent asks for several samples of. The first reply mostly copies its prompt, and the second does not.
const DOCUMENTED = `def merge_intervals(intervals):
    """Merge overlapping intervals, and return them in order.

    >>> merge_intervals([(1, 3), (2, 6), (8, 10)])
    [(1, 6), (8, 10)]
    """`;

const BODY = `
    merged = []
    for start, end in sorted(intervals):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], min(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged`;

const FAILURE = `FAILED test_intervals.py::test_overlap
    assert merge_intervals([(1, 3), (2, 6), (8, 10)]) == [(1, 6), (8, 10)]
AssertionError: assert [(1, 3), (8, 10)] == [(1, 6), (8, 10)]`;

const fenced = (code) => `\`\`\`python\n${code}\n\`\`\``;
const request = (content, start) => ({
  messages: [{ role: "user", content }],
  prefill: `\`\`\`python\n${start}\n`,
  stop: ["```"],
});

export const REWRITES = {
  "Fixing a function": request(
    `${fenced(DOCUMENTED + BODY)}\n\nThis test fails:\n${FAILURE}\n\nRewrite the function so that it passes.`,
    DOCUMENTED,
  ),
  "Writing it afresh": request(`Write this function.\n\n${fenced(DOCUMENTED)}`, DOCUMENTED),
};
