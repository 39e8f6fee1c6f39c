import { canTake, workToOffer } from "../../lib/gates/ready_work.ts";
import { table } from "../support/table.ts";

const work = (id, more = {}) => ({ id, type: "task", status: "open", assignee: "", ...more });

table("a teammate is offered work only when it has none in progress", [
  ["without a bead", [], ["a", "b"]],
  ["with one in progress", [work("c", { status: "in_progress" })], []],
  ["after one of an epic", [work("c", { status: "closed", parent: "epic" })], ["b", "a"]],
], (_, own) => workToOffer([work("a"), work("b", { parent: "epic" })], own).map(({ id }) => id));

table("a teammate can take a bead that is open and not another's", [
  [{}, true],
  [{ assignee: "tiles" }, true],
  [{ assignee: "maps" }, false],
  [{ type: "epic" }, false],
  [{ status: "in_progress" }, false],
], (more) => canTake(work("a", more), "tiles"));
