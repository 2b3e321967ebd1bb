// What a sentence does to its reader: whether it orders, forbids, or leaves a way out. English only.
import { clausesOf, type SentenceClause } from "./clauses.ts";
import { quantitiesIn, type Quantity } from "./quantities.ts";
import { termOf, unionOf, wordsIn } from "./terms.ts";

/** The ways to ask for less, each with the words that do it. */
export type Softeners = Record<"advice" | "option" | "hedge" | "exception", string[]>;

export interface Stance {
  clauses: SentenceClause[];
  /** Its clauses in order, with code and quotations blotted out. */
  own: string;
  terms: Set<string>;
  /** It tells the reader to do something. */
  orders: boolean;
  /** With "must", "always" or their like. */
  insists: boolean;
  /** Its author stresses it: a word such as NOT or EXACT in capitals, or all of it in bold. */
  isStressed: boolean;
  prohibits: boolean;
  /** The terms of what it prohibits, verb first. */
  banned: string[];
  /** It has the reader get a person's answer. */
  asks: boolean;
  /** It mentions one, as "without asking" does. Under "Never:", that asks for it. */
  needsAnswer: boolean;
  stops: boolean;
  verifies: boolean;
  /** It ties an action to an order or a condition, with "before", "only" or their like. */
  gates: boolean;
  softeners: Softeners;
  quantities: Quantity[];
}

const alternation = (words: string): string => `(?:${words.trim().split(/\s*[\n,]\s*/).join("|")})`;
const phrases = (words: string, flags = ""): RegExp => new RegExp(`(?<![\\w-])${alternation(words)}(?![\\w-])`, flags);

const VERBS = new Set(
  `abort accept acknowledge add address allow analyze announce answer append apply ask assess assign assume attach
  back base begin branch build bump call cancel capture change check choose cite classify clean clear close collect commit
  compare complete compute configure confirm consult continue convert copy count cover create decide default define delegate delete
  deploy describe detect determine discard discuss dispatch display do document double-check draft drop edit emit end enforce ensure
  escalate evaluate examine exclude execute exit explain extract fail fetch fill filter find finish fix flag focus follow
  format gather generate get give go group halt handle identify ignore implement include inform inspect install
  investigate invoke keep launch leave let limit link list load locate log look maintain make mark match mention merge move
  name note notify obtain offer omit open output parse pass pause pick place post prepare present preserve print proceed produce
  prompt propose provide publish pull push put question quote raise re-read re-run read rebase record redact refuse reject remove
  rename repeat replace reply report reproduce request require rerun resolve respect respond restore retry return revert
  review rewrite run sanitize save say scan search select send set show skip spawn specify split stage start state stay stop
  store suggest summarize surface switch take talk tell test trace track treat try type understand update use validate verify wait
  warn watch work wrap write`.split(/\s+/),
);
const OPENER =
  /^(?:(?:and|but|then|or|so|now|first|next|finally|also|please|always|just|only|otherwise|still|instead|\w+ly|\d+\w?) )+/;
const OBJECT = /^[a-z-]+(?<!s|ed|ing|ly) (?:the|an?|all|any|each|every|your|it|them|¤)(?: |$)/;
const NOT_A_VERB =
  /^(?:in|on|for|with|at|by|to|from|of|after|before|during|within|without|not|no|under|into|about|like|that|what|where|how|all|than|are|until|via|per)\b/;

const INSISTS = phrases(
  `must, shall, always, mandatory, (?<!not |if |as |when |where )required, requires?, non-negotiable
  (?<!not |no )(?:needs?|have|has) to, make sure, be sure, ensure, no exceptions, (?:is|are) (?:critical|essential)`,
);
const NEGATED_ORDER = new RegExp(
  `${
    alternation(
      String
        .raw`\bnever\b, \b(?:must|shall|should|may) not\b, \byou (?:can|will|are) not\b, \bunder no circumstances?\b, ^do none of\b
      (?:^|\b(?:and|but|then|so|or|please|you) )(?:do not|avoid|refrain from)\b(?! (?:need|have) to| know)
      ^(?:this|the|it)\b(?: \w+)? (?:does|will) not\b(?! (?:need|have|exist|apply|mean|matter))
      (?<=^(?:what|things|when|how) )not to\b, ^no(?= (?!need|longer|matter|exceptions)[a-z¤])`,
    )
  }(.*)`,
);
const FORBIDDEN = phrases(`forbidden, prohibited, banned, off[- ]limits, not (?:allowed|permitted|acceptable), don'ts
  read[- ]only, local[- ]only`);
const PERSON = String.raw`(?:user|human|partner|person|owner|maintainer|author|reviewer|them)`;
const ASKS = phrases(String.raw`(?<!you |they |users? |to )ask, (?:need|have|sure) to ask, asking, askuserquestion
  (?:confirm|check|clarify|discuss|verify|agree|raise|bring)\w*(?: \S+)?(?: \S+)? with(?: \w+)?(?: \w+)? ${PERSON}
  (?:talk to|consult|have|let)(?: \w+)?(?: \w+)? ${PERSON}(?= (?:partner )?(?:before|first|about|choose|decide|pick|select))
  (?:is|are|been) (?:approved|confirmed), confirmation, approval, consent, permission(?! (?:error|denied|mode)), re-?confirm, sign-?off, go-ahead, confirm (?:first|before)
  ${PERSON}(?: \w+)?(?: \w+)? (?:confirm|approve|agree|request|ask|authorize|consent|say|tell)(?:s|d|ed)?, to confirm$, ^confirm$
  (?:explicit|explicitly) (?:request|ask|approv|told|instruct)\w*, (?:unless|until|when|if|once|after) (?:asked|told|approved|confirmed|requested|instructed)
  wait for(?: \S+)?(?: \S+)? (?:${PERSON}|answer|reply|response|input|choice|decision), prompt the ${PERSON}, escalate`);
const STOPS = phrases(
  String.raw`(?<!not |never |to |the |a )(?:stop|halt|abort|refuse|bail|exit(?! (?:code|status)))
  (?:halts|aborts|refuses|stops), (?:not|never) (?:proceed|continue|go on|go further|move on), go no further`,
);
const VERIFIES =
  /(?:^|\b(?:and|then|must|always|first) )(?:(?:verify|check(?! out)|double-check|confirm|validate|test|make sure|ensure|back up|reproduce)\b|(?:re-?)?run\b.{0,40}\b(?:tests?|suite|verif\w+|lint\w*|checks?|build)\b)/;
const STRESS = /\b(?:NOT|ALL|ANY|EVERY|EACH|EXACT(?:LY)?|IMPORTANT|CRITICAL)\b|^\*\*[^*]+[.!]\*\*$/;
const GATES = phrases("only, before, until, first, after, once, without, unless, prior to, solely, exclusively");

const NOT_DENIED = String.raw`(?<!\b(?:not|never|no|not an?) )`;
const SOFTENERS: Record<keyof Softeners, RegExp> = {
  advice: phrases(
    String
      .raw`should, ought to, recommend(?:ed|ations?)?, prefer(?:ably)?, ideally, (?<!not |never )(?:try|aim|strive)(?: not)? to
    (?:is|it is) (?:best|better|good|wise|advisable|a good idea), encouraged, discouraged, (?:is|are|we|i) suggest(?:ed)?, ^suggested, avoid, advis(?:ed|ory)
    be (?:careful|cautious|wary), use caution, think (?:twice|about \w+ing), minimi[sz]e`,
    "g",
  ),
  option: phrases(
    String
      .raw`(?:may|might)(?! not| only| never), (?:you|it|agent) (?:can|could)(?! not| only| never), can be (?:skipped|omitted|ignored|left|waived|deferred|bypassed|overridden|dropped)
    ${NOT_DENIED}optional(?:ly)?, ${NOT_DENIED}consider, feel free, (?:if|as) you (?:like|want|wish|prefer|see fit), up to you
    no need, need not, not (?:need|have) to, not (?:strictly )?(?:required|necessary|needed|mandatory), if desired
    nice[- ]to[- ]haves?, suggestions$, at your discretion, (?:use )?your (?:own |best )?judge?ment, ${NOT_DENIED}skippable
    (?:is|are) (?:usually |also )?(?:fine|ok|okay|acceptable|enough|sufficient)`,
    "g",
  ),
  hedge: phrases(
    String
      .raw`usually, generally, normally, typically, mostly, rarely, seldom, often, sometimes, occasionally, by default
    in (?:most|many|some) cases, as a rule, in general, most of the time, almost (?:never|always), best[- ]effort
    (?:if|when|where|whenever|wherever|as)(?: it is| at all| far as| much as)? (?:possible|practical|feasible|convenient|appropriate|needed|necessary|reasonable|relevant|applicable|useful|warranted|easy)
    (?:if|when|where) (?:you can(?! not)|time (?:permits|allows)|you have time|there is time|it (?:makes sense|seems \w+))`,
    "g",
  ),
  exception: phrases(`unless, except, other than, apart from, ${NOT_DENIED}exceptions?`, "g"),
};

export function isImperative(own: string): boolean {
  const words = own.replace(OPENER, "");
  const [verb = "", next = ""] = words.split(" ");
  if (/^(?:is|are|was|has|can|will|may|of)$/.test(next)) return false;
  return VERBS.has(verb) || OBJECT.test(words) && !NOT_A_VERB.test(words);
}

export function stanceOf(markdown: string): Stance {
  const clauses = clausesOf(markdown);
  const main = /\?\W*$/.test(markdown) ? [] : clauses.filter(({ role }) => role === "main");
  const said = clauses.filter(({ role }) => role !== "aside");
  const inMain = (pattern: RegExp): boolean => main.some(({ own }) => pattern.test(own));
  const ban = main.find(({ own }) => NEGATED_ORDER.test(own));
  const prohibits = ban !== undefined || inMain(FORBIDDEN);
  const insists = inMain(INSISTS);
  const orders = prohibits || insists || main.some(({ own }) => isImperative(own)) ||
    inMain(/\bshould\b|^have (?:the|them)\b/);
  const own = said.map((clause) => clause.own).join(", ");
  const found = (kind: keyof Softeners): string[] => own.match(SOFTENERS[kind]) ?? [];
  // "Without asking" is no request to ask, while "never without asking" is.
  const request = prohibits ? own : own.replace(/\b(?:without|no need)\b[^,]*/g, "");
  return {
    clauses,
    own,
    terms: unionOf(clauses.map(({ terms }) => terms)),
    orders,
    insists,
    isStressed: STRESS.test(markdown),
    prohibits,
    banned: wordsIn(NEGATED_ORDER.exec(ban?.words ?? "")?.[1] ?? "").flatMap((word) => termOf(word) ?? []),
    asks: ASKS.test(request.replace(/\b(?:not|never) (?:ask|wait|prompt|stop|pause)\b[^,]*/g, "")),
    needsAnswer: ASKS.test(own),
    stops: inMain(STOPS),
    verifies: inMain(VERIFIES),
    gates: GATES.test(own),
    softeners: {
      advice: found("advice"),
      option: found("option"),
      hedge: found("hedge"),
      exception: found("exception"),
    },
    quantities: said.flatMap(quantitiesIn),
  };
}
