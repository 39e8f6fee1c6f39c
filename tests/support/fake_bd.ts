/** Answers from files beside it, and notes each call. `comments add` only reports success. */
const SCRIPT = `#!/bin/sh
data=$(dirname "$0")/../bd
echo "$*" >> "$data/calls"
while [ "$1" = -C ] || [ "$1" = --db ]; do shift 2; done
case "$1 $2" in
  "comments add") echo "Comment added to $3"; exit ;;
  comments*) file=comments-$2 ;;
  update*|close*) [ ! -d "$data/after-$1-$2" ] || cp "$data/after-$1-$2"/* "$data"; exit ;;
  *) file=$1 ;;
esac
if [ -f "$data/$file" ]; then cat "$data/$file"
elif [ "$1" = comments ]; then echo "Error: no issue found matching $2" >&2; exit 1
else echo '[]'
fi
`;

/**
 * Makes the project one that uses beads. An answer is named `list`, `ready` or `comments-ID`. Those
 * below `after-update-ID/` or `after-close-ID/` take effect with that command.
 */
export function useBeads(box, answers = {}, program = "bd") {
  box.write(".beads/config.yaml", "");
  box.write(`../bin/${program}`, SCRIPT);
  box.write("../bd/calls", "");
  for (const [name, answer] of Object.entries(answers)) box.write(`../bd/${name}`, answer);
}

export function bdCalls(box) {
  return box.read("../bd/calls").split("\n").filter(Boolean);
}

export function bead(id, title, more = {}) {
  return { id, title, status: "open", priority: 2, issue_type: "task", ...more };
}

export function bdComment(text, created_at = new Date().toISOString()) {
  return { id: "1", author: "test", text, created_at };
}
