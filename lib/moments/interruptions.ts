/** The moments that come in the middle of work. When in doubt, they stay silent. */

import { relative, resolve } from "node:path";
import type { Reply } from "../agent/event.ts";
import { type Call, type HookCall, isFirstDelivery } from "../agent/hook_call.ts";
import { type Candidate, choose, withWords } from "../recall/choose.ts";
import type { LessonIndex } from "../recall/lesson_index.ts";
import {
  answeringPrompt,
  explainingFailure,
  failureQuery,
  promptTokens,
} from "../recall/relevance.ts";
import { search } from "../recall/search.ts";
import { isInside, realPath } from "../support/paths.ts";
import { present, type Presentation } from "./present.ts";

/** How many of the best hits the relevance gates look at. */
const CONSIDERED = 12;

interface Interruption extends Pick<Presentation, "moment" | "title"> {
  slots: number;
  /** What was asked about, which tells two deliveries of one event from two events. */
  subject: string;
  candidates(index: LessonIndex): Promise<Candidate[]>;
}

async function interrupt(
  call: Call,
  { slots, subject, candidates, ...presentation }: Interruption,
): Promise<Reply> {
  let isFirst: boolean | undefined;
  const context = await present(call, {
    ...presentation,
    async find(index, wasShown) {
      const chosen = choose(await candidates(index), slots, wasShown);
      // A hook that is registered twice would otherwise go on to the next best lessons.
      if (chosen.length > 0) {
        isFirst ??= isFirstDelivery(call.event, `recall ${subject.slice(0, 500)}`);
      }
      return isFirst ? chosen : [];
    },
  });
  return { context };
}

export async function lessonsForPrompt(index: LessonIndex, prompt: string): Promise<Candidate[]> {
  const tokens = promptTokens(prompt);
  return answeringPrompt(await search(index, tokens, { limit: CONSIDERED }), tokens, index.count)
    .map(withWords);
}

export function recallOnPrompt(call: HookCall<"prompt">): Promise<Reply> {
  return interrupt(call, {
    moment: "prompt",
    title: "Lessons from this project that may bear on the request:",
    slots: 3,
    subject: call.event.text,
    candidates: (index) => lessonsForPrompt(index, call.event.text),
  });
}

export function recallOnFailure(call: HookCall<"shell">): Promise<Reply> {
  const { command, output } = call.event.run;
  return interrupt(call, {
    moment: "failure",
    title: "Lessons from this project that may explain this failure:",
    slots: 2,
    subject: command,
    async candidates(index) {
      const query = failureQuery(command, output);
      const hits = await search(index, query.tokens, { limit: 2 * CONSIDERED, isExact: true });
      return explainingFailure(hits, query, index.count).map(withWords);
    },
  });
}

export function recallOnFile(call: HookCall<"file">): Promise<Reply> {
  const { event, project: { checkout } } = call;
  const paths = event.paths.slice(0, 20).flatMap((given) => {
    const path = resolve(event.cwd, given);
    // A link above the project is resolved. One within it keeps the name that lessons use.
    const file = isInside(checkout, path) ? path : realPath(path);
    return isInside(checkout, file) ? [relative(checkout, file)] : [];
  });
  return interrupt(call, {
    moment: "file",
    title: "Lessons from this project that name this file:",
    slots: 3,
    subject: paths.join(),
    async candidates(index) {
      const { lessonsNaming } = await import("../recall/by_file.ts");
      const candidates: Candidate[] = [];
      for (const path of paths) candidates.push(...await lessonsNaming(index, checkout, path));
      return candidates;
    },
  });
}
