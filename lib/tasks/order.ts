import { InputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** Each of `later` needs all of `earlier`, by id. */
export interface Link {
  earlier: readonly string[];
  later: readonly string[];
  /** The author said so in as many words. Otherwise it is a reading, which gives way where it would close a cycle. */
  stated: boolean;
}

type Graph = Map<string, Set<string>>;

function graphOf(ids: readonly string[], links: readonly Link[]): Graph {
  const graph: Graph = new Map(ids.map((id) => [id, new Set()]));
  for (const { earlier, later, stated } of links) {
    for (const id of later) {
      for (const need of earlier) if (graph.has(need) && (stated || need !== id)) graph.get(id)?.add(need);
    }
  }
  return graph;
}

/** The ids, each after all that it needs; or a cycle, whose first id is also its last. */
function sorted(graph: Graph): { order: string[] } | { cycle: string[] } {
  const done = new Set<string>();
  for (const start of graph.keys()) {
    // A stack of its own, since a chain of tasks can be deeper than the call stack.
    const path = done.has(start) ? [] : [{ id: start, needs: graph.get(start)!.values() }];
    const onPath = new Set([start]);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { value: id } = top.needs.next();
      if (id === undefined) done.add(path.pop()!.id);
      else if (done.has(id)) continue;
      else if (onPath.has(id)) {
        return { cycle: [...path.slice(path.findIndex((step) => step.id === id)).map(({ id }) => id), id] };
      } else {
        onPath.add(id);
        path.push({ id, needs: graph.get(id)!.values() });
      }
    }
  }
  return { order: [...done] };
}

export function requireFewPairs(pairs: number): void {
  if (pairs <= LIMITS.dependencies) return;
  throw new InputError(
    `The plan orders more than ${LIMITS.dependencies} pairs of tasks, which is the limit`,
    "Split it into several documents, or name only the nearest task that each one needs",
  );
}

/** What each item needs among the others. A cycle among the stated links is an error, and other links give way. */
export function needsOf(
  items: readonly { id: string; location: string }[],
  links: readonly Link[],
): Map<string, string[]> {
  requireFewPairs(links.reduce((sum, { earlier, later }) => sum + earlier.length * later.length, 0));
  const ids = items.map(({ id }) => id);
  const stated = sorted(graphOf(ids, links.filter(({ stated }) => stated)));
  if ("cycle" in stated) {
    const { location } = items.find(({ id }) => id === stated.cycle[0])!;
    throw new InputError(
      `${location}: the dependencies form a cycle: ${stated.cycle.join(" needs ")}`,
      "Take one of them out of the plan, since none of these items could ever start",
    );
  }
  const graph = graphOf(ids, links);
  const rank = new Map(stated.order.map((id, at) => [id, at]));
  const hasCycle = "cycle" in sorted(graph);
  return new Map(
    Array.from(graph, ([id, needs]) => [id, [...needs].filter((need) => !hasCycle || rank.get(need)! < rank.get(id)!)]),
  );
}
