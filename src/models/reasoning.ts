const TAG = /<(\/?)(?:think|thinking|thought|reasoning|reflection|scratchpad)(?:\s[^<>]{0,80})?>|\[(\/?)THINK\]/gi;

/**
 * Parts a model's answer from the reasoning that it wrote in tags. All that follows an unclosed tag is reasoning, and so is
 * all that comes before a closing tag that was never opened, since some chat templates write the opening one themselves.
 */
export function splitReasoning(raw: string): { readonly text: string; readonly reasoning: string } {
  const notes: string[] = [];
  let answer: string[] = [];
  let depth = 0;
  let from = 0;
  for (const tag of raw.matchAll(TAG)) {
    const closes = Boolean(tag[1] || tag[2]);
    (depth > 0 ? notes : answer).push(raw.slice(from, tag.index));
    from = tag.index + tag[0].length;
    if (closes && depth === 0) {
      notes.push(answer.join(""));
      answer = [];
    }
    depth = Math.max(0, depth + (closes ? -1 : 1));
  }
  (depth > 0 ? notes : answer).push(raw.slice(from));
  return { text: answer.join("").trim(), reasoning: notes.join("\n").trim() };
}
