import type { Reply } from "../../agents/event.ts";
import { currentBranch } from "../../project/git.ts";
import { pathInProject } from "../../project/project.ts";
import { holdsIn } from "../../rules/file_pattern.ts";
import { rulesIn, ruleStores } from "../../rules/load.ts";
import { meetsRequest, requestMatcher } from "../../rules/prompt_pattern.ts";
import { filterRules, holdsOn } from "../../rules/rule.ts";
import { distinctMatches, type Match } from "../../search/rank/choose.ts";
import type { HookContext } from "../../session/hook.ts";
import { recallForPrompt } from "../for_hooks.ts";
import { quotaAt, showLessons } from "./show.ts";

/**
 * Lessons with a rule on the prompt's words do not count against the moment's slots, up to this
 * many.
 */
const MAX_RULED = 10;

function ruledLessonsFor(
  { event, project, settings }: HookContext<"prompt">,
): Match[] {
  const all = filterRules(
    rulesIn(ruleStores(settings, project, "areShown")),
    ({ on }) => on === "prompt",
  );
  if (all.length === 0) return [];

  const hasWords = requestMatcher(event.text);
  const ruled = filterRules(
    all,
    (rule) =>
      meetsRequest(rule, hasWords) && holdsIn(rule, pathInProject(project, event.cwd)) &&
      holdsOn(rule, () => [currentBranch(project.checkout)]),
  );
  return ruled.slice(0, MAX_RULED).map(({ lesson, rules }) => ({
    lesson,
    words: rules.map(({ pattern }) => pattern),
  }));
}

/** A rule's lesson comes also where the moment is turned off. */
export function recallAtPrompt(ctx: HookContext<"prompt">): Reply {
  const { event, project, settings } = ctx;
  const isOn = !settings.disabledHooks.includes("auto-recall") &&
    !settings.disabledMoments.includes("prompt");
  const ranked = isOn ? recallForPrompt(project, event.text, quotaAt("prompt", ctx)) : [];
  return showLessons(ctx, "prompt", distinctMatches([...ruledLessonsFor(ctx), ...ranked]));
}
