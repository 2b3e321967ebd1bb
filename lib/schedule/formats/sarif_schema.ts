import * as v from "npm:valibot@1.6.0";

const text = v.nullish(v.string());
const index = v.nullish(v.number());
const list = <S extends v.GenericSchema>(item: S) => v.nullish(v.array(item), []);
const hashes = v.nullish(v.record(v.string(), v.string()), {});

const Message = v.object({ text, markdown: text, id: text, arguments: list(v.string()) });
const ArtifactLocation = v.object({ uri: text, uriBaseId: text, index });
const Notifications = list(v.object({ level: text, message: v.nullish(Message) }));

const Rule = v.object({ id: text, messageStrings: v.nullish(v.record(v.string(), Message)) });

const Result = v.object({
  ruleId: text,
  ruleIndex: index,
  rule: v.nullish(v.object({ id: text, index })),
  kind: text,
  baselineState: text,
  message: Message,
  locations: list(v.object({
    physicalLocation: v.nullish(v.object({
      artifactLocation: v.nullish(ArtifactLocation),
      region: v.nullish(v.object({
        startLine: v.nullish(v.pipe(v.number(), v.safeInteger())),
        snippet: v.nullish(v.object({ text })),
      })),
    })),
    logicalLocations: list(v.object({ name: text, fullyQualifiedName: text })),
  })),
  fingerprints: hashes,
  partialFingerprints: hashes,
  suppressions: list(v.object({ status: text, justification: text })),
});

const Run = v.object({
  tool: v.nullish(v.object({
    driver: v.object({
      name: text,
      rules: list(Rule),
    }),
  })),
  invocations: list(v.object({
    executionSuccessful: v.nullish(v.boolean()),
    toolExecutionNotifications: Notifications,
    toolConfigurationNotifications: Notifications,
  })),
  automationDetails: v.nullish(v.object({ id: text })),
  originalUriBaseIds: v.nullish(v.record(v.string(), ArtifactLocation), {}),
  externalPropertyFileReferences: v.nullish(v.object({ results: list(v.unknown()) })),
  artifacts: list(v.object({ location: v.nullish(ArtifactLocation) })),
  results: v.nullish(v.array(Result)),
});

/** The parts of SARIF 2.1.0 that say what was found, and whether the analysis finished. */
export const SarifLog = v.object({ runs: v.pipe(v.array(Run), v.nonEmpty("no analysis took place")) });

export type SarifRun = v.InferOutput<typeof Run>;
export type SarifResult = v.InferOutput<typeof Result>;
export type SarifLocation = v.InferOutput<typeof ArtifactLocation>;
export type SarifRule = v.InferOutput<typeof Rule>;
