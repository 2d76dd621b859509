/** Finds the places that give requests the ids which `--target-model` moves. */

import type { Source } from "../../analysis/backward/trace.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { refuel } from "../../analysis/fuel.js";
import { lookupOf } from "../../analysis/idioms.js";
import { homeOf } from "../../analysis/names/program.js";
import { escapesOf } from "../../analysis/ownership.js";
import { isSameKey, type KeyPath } from "../../analysis/paths.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { keyOf } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { type Targets, retarget } from "../../models/target.js";
import { packageFilesMentioning } from "../../project/search.js";
import { type Models, claudeMembers, modelsOf } from "../../scanner/models/models.js";
import { isVariable, namesRead, settingsRead } from "../../scanner/models/settings.js";
import { type Request, requestOf } from "../../scanner/requests/request.js";
import { isUnknownClient, rejectedKeyOf } from "../../scanner/requests/unknown.js";
import type { Run } from "../../scanner/run.js";
import { sendOn } from "../../scanner/sends/find.js";
import { groupBy } from "../../util/group-by.js";
import { Declined, type Obstacle, attempt } from "../obstacle.js";
import type { Examined } from "../plan.js";
import { isChoice, isInCatalogue } from "./choices.js";
import { isEnumMember, modelNamed, type Move, MOVE_RULE, nodeOf, placeOf } from "./move.js";
import {
  obstaclesAmongReaders,
  obstaclesAmongReplies,
  obstaclesBeyondView,
  obstaclesToString,
} from "./readers.js";
import { isListedInData } from "./remains.js";
import type { Ids } from "./tables.js";
import { editAt, nodesSpelling } from "./written.js";

/** A place that spells an id, and one request that gets it. */
type Supply = Pick<Move, "place" | "node" | "key" | "from"> & { request: Request };

interface Asked {
  request: Request;
  models: Models;
  /** It carries a manual setting, so a target with no `OLD` applies to it. */
  isManual: boolean;
}

function suppliesInCode({ request, models }: Asked): Supply[] {
  return claudeMembers(models.members).flatMap((member) =>
    nodesSpelling(member, models, request)
      .filter((node) => !isChoice(node, member, models))
      .map((node) => ({ place: placeOf(node), node, from: member.id, request })),
  );
}

function isModelThere({ steps }: Route): boolean {
  const key = steps.at(-1)?.path.at(-1);
  return typeof key === "string" && /^model/i.test(key);
}

/** Two searches may find the same thing. */
function addObstacles(move: Move, found: Obstacle[], run: Run): void {
  const counts = ({ at, message }: Obstacle): boolean =>
    !(at && run.isSilenced(MOVE_RULE, [at])) &&
    !move.obstacles.some((known) => known.message === message);
  move.obstacles.push(...found.filter(counts));
}

/** A library that is not known gets the id beside a sampling value, which no edit takes out. */
function obstaclesAmongClients(routes: Route[], to: string, run: Run): Obstacle[] {
  const model = modelNamed(to, run);
  const calls = new Set(routes.flatMap(({ end }) => (end.kind === "argument" ? [end.call] : [])));
  return [...calls].flatMap((at): Obstacle[] => {
    const key = model && isUnknownClient(at) && rejectedKeyOf(at, model);
    if (!key) return [];
    const message = `a library that is not known gets it beside ${key}, which ${to} rejects`;
    return [{ code: "move-blocked", message, at, help: `Leave ${key} out.` }];
  });
}

/** Where a model from out of view enters the code: a call that gives it, or the read of its key. */
function entranceOf({ state, node, rest, trail }: Source): { node: Expression; path: KeyPath }[] {
  if (state !== "unknown") return [];
  if (node.kind === "call") return [{ node, path: rest }];
  const isRead = (step: Node): step is Expression => {
    const lookup = lookupOf(step);
    return !!lookup && isSameKey(keyOf(lookup), rest.at(-1));
  };
  const read = trail.findLast(isRead);
  return read ? [{ node: read, path: [] }] : [];
}

/** An id that is not followed all the way, such as a default or a setting, is picked up where it comes back. */
function obstaclesAfterEntrances({ requests }: Move, ids: Ids, run: Run): Obstacle[] {
  const obstacles = attempt(() => {
    refuel(requests.size);
    const entrances = [...requests]
      .flatMap((one) => modelsOf(one, run).sources)
      .flatMap(entranceOf);
    return [...groupBy(entrances, ({ node }) => node).values()].flatMap(([{ node, path }]) =>
      obstaclesAmongReaders(node, flowOf(node, "near", path), ids),
    );
  });
  return obstacles instanceof Declined ? [] : obstacles;
}

/** An enum's member gives its id out again as `member.value`. */
function obstaclesBehindValue(node: Expression, ids: Ids): Obstacle[] {
  const obstacles = attempt(() => {
    refuel();
    return flowOf(node)
      .touches.filter(({ key, path }) => key === "value" && !path.length)
      .flatMap((read) => obstaclesAmongReaders(node, flowOf(read.node as Expression, "near"), ids));
  });
  return obstacles instanceof Declined ? [] : obstacles;
}

/** A setting or an option, which no edit changes. A public parameter is open only in theory. */
const comesFromOutside = ({ state, node }: Source): boolean =>
  state === "unknown" && node.kind !== "parameter";

function modulesNaming(id: string, near: Node): Module[] {
  const { program, module, file } = homeOf(near);
  const extensions = extensionsOf(module.language.name);
  const paths = packageFilesMentioning(program.project, id, extensions, file.path);
  return paths.flatMap((path) => program.open(path)?.modules ?? []);
}

/** Follows the id forwards, to all else that reads it. Returns whether it gets out of view. */
function follow(move: Move, node: Expression, ids: Ids, run: Run): boolean {
  const escapes = attempt(() => {
    refuel(move.requests.size);
    const flow = flowOf(node);
    const calls = [...move.requests].flatMap(({ send }) => send?.call ?? []);
    const obstacles = [
      ...obstaclesAmongReaders(node, flow, ids),
      ...obstaclesAmongReplies(calls, ids),
    ];
    const { change } = move;
    if (typeof change === "object" && change.kind === "replace" && change.code.kind === "value")
      obstacles.push(...obstaclesToString(node, flow));
    const escaping = escapesOf(flow, () => false);
    obstacles.push(...obstaclesAmongClients(escaping, ids.to, run));
    // In a longer text it is no longer an id, unless that is a model's too.
    const routes = escaping.filter(
      (route) => isModelThere(route) || !route.steps.some((step) => step.node.kind === "template"),
    );
    const lost = routes.filter((route) => {
      const send = sendOn(route);
      const request = send && requestOf(send);
      if (request && !move.requests.has(request)) move.presumed.add(request);
      const isJudged = [...move.requests].some(
        ({ send: own }) => route.steps.at(-1)?.node === own?.defaults,
      );
      if (!request && !isJudged && route.end.kind === "argument" && isModelThere(route))
        move.unchecked.push(route.end.call);
      return !request;
    });
    const isLost = lost.some(({ end }) => end.kind === "escape" || end.kind === "argument");
    const beyond = isLost ? obstaclesBeyondView(node, modulesNaming(ids.from, node), ids) : [];
    addObstacles(move, obstacles, run);
    addObstacles(move, beyond, run);
    return isLost;
  });
  return escapes instanceof Declined || escapes;
}

function moveAt(
  { request, ...supply }: Supply,
  next: NonNullable<ReturnType<typeof retarget>>,
): Move {
  const move: Move = {
    ...supply,
    requests: new Set(),
    presumed: new Set(),
    unchecked: [],
    obstacles: [],
  };
  if ("refused" in next)
    return { ...move, obstacles: [{ code: "id-unknown", message: next.refused }] };
  if (supply.node && isInCatalogue(supply.node, supply.from)) {
    const message = "it is one of several models, each under the name of its version";
    const help = `Add ${next.id} beside it, and have the requests name that.`;
    move.obstacles.push({ code: "id-read", message, help });
  }
  const change = supply.node ? editAt(supply.node, supply.from, next.id, request) : next.id;
  const message = `the id is put together from parts, and more than this one differs in ${next.id}`;
  if (change === undefined) return { ...move, obstacles: [{ code: "unwritable", message }] };
  return { ...move, to: next.id, change };
}

export function findMoves(
  requests: Request[],
  sites: Examined[],
  targets: Targets,
  run: Run,
): Move[] {
  const { project, policy } = run;
  const pathOf = (request: Request): string => placeOf(nodeOf(request)).path;
  const asked: Asked[] = [
    ...requests.flatMap((request) => {
      const models = attempt(() => (refuel(), modelsOf(request, run)));
      return models instanceof Declined ? [] : [{ request, models, isManual: false }];
    }),
    ...sites.flatMap(({ uses }) => uses.map((use) => ({ ...use, isManual: true }))),
  ];

  function suppliesOf(one: Asked): Supply[] {
    const { request, models } = one;
    const inSettings = settingsRead(namesRead(models), pathOf(request), run).map(
      ({ place, key, id }) => ({ place, key, from: id, request }),
    );
    const inCode = attempt(() => (refuel(), suppliesInCode(one)));
    return [...(inCode instanceof Declined ? [] : inCode), ...inSettings];
  }

  const supplies = asked.flatMap((one) => suppliesOf(one).map((supply) => ({ supply, ...one })));
  const moves: Move[] = [];
  const covering = ({ place }: Supply): Move | undefined =>
    moves.find(
      ({ place: { path, start, end } }) =>
        path === place.path && start < place.end && place.start < end,
    );
  // Code comes first, since an imported JSON file is both.
  for (const { supply, isManual } of supplies.toSorted(
    (a, b) => Number(!a.supply.node) - Number(!b.supply.node),
  )) {
    const next = retarget(
      supply.from,
      isManual ? targets : { pairs: targets.pairs },
      policy.catalogue,
    );
    const stays = run.isSilenced(MOVE_RULE, supply.node ? [supply.node] : []);
    // With no send, nothing is known of what else a lost request gets, or of who reads its reply.
    const isBlind = supply.request.isLost && !supply.request.send;
    if (next && !stays && !isBlind && !covering(supply)) moves.push(moveAt(supply, next));
  }
  for (const { supply } of supplies) covering(supply)?.requests.add(supply.request);

  // A layer that is handed whole requests may get any, beside those that are in view.
  const isHandedIn = ({ state, node, rest }: Source): boolean =>
    state === "unknown" && node.kind === "parameter" && rest.length > 0;
  const unexplained = asked.filter(
    ({ models }) =>
      models.open &&
      (!models.members.length || models.sources.some(isHandedIn)) &&
      !namesRead(models).some(isVariable),
  );

  for (const move of moves) {
    const { node, from, to } = move;
    if (to === undefined) continue;
    const isGuarded = sites.some(
      ({ guard, uses }) =>
        guard.kind !== "none" && uses.some(({ request }) => move.requests.has(request)),
    );
    // What blocks one id of a request blocks the others too.
    const twins = moves.filter(
      (one) =>
        one === move ||
        (!one.obstacles.length && [...one.requests].some((request) => move.requests.has(request))),
    );
    const moving = new Set<Node>(twins.flatMap((one) => one.node ?? []));
    const ids = {
      from,
      to,
      isGuarded,
      isListedInData: isListedInData(move, moves, run),
      isOpen: asked.some(
        ({ request, models }) =>
          move.requests.has(request) && models.sources.some(comesFromOutside),
      ),
      moving,
    };
    const isLost = !node || follow(move, node, ids, run);

    // A text from out of view may be looked up among an enum's values.
    if (node && isEnumMember(move)) addObstacles(move, obstaclesBehindValue(node, ids), run);
    if (isLost || isEnumMember(move))
      addObstacles(move, obstaclesAfterEntrances(move, ids, run), run);
    const packages = [...move.requests].map((request) => project.packageOf(pathOf(request)));
    for (const { request } of node && isLost ? unexplained : [])
      if (packages.includes(project.packageOf(pathOf(request)))) move.presumed.add(request);
  }
  return moves;
}
