import { LOOPS } from "../../system/places.ts";
import type { Schedule } from "../definition.ts";
import { hostedCron, hostedLimitSeconds, hostedName, toYaml } from "./hosted.ts";

const PROJECT = "/project";
const PLACEHOLDER_IMAGE = "example.invalid/project-with-lc:latest";
/** Kubernetes gives up on a CronJob with more than 100 missed slots inside its deadline. */
const LATE_START_SECONDS = 90 * 60;

/** A CronJob, and the volume that keeps its runs. */
export function kubernetesManifest(schedule: Schedule, image: string = PLACEHOLDER_IMAGE): string {
  const name = hostedName(schedule);
  const claim = {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name: `${name}-runs` },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
  };
  const container = {
    name: "audit",
    image,
    imagePullPolicy: "Always",
    workingDir: PROJECT,
    // Kubernetes expands `$(NAME)` in a command, and reads `$$` as `$`.
    command: ["lc", "schedule", "run", schedule.name.replace(/\$(?=[$(])/g, "$$$$")],
    volumeMounts: [{ name: "runs", mountPath: `${PROJECT}/${LOOPS}/${schedule.name}/runs` }],
  };
  const pod = {
    restartPolicy: "Never",
    containers: [container],
    volumes: [{ name: "runs", persistentVolumeClaim: { claimName: claim.metadata.name } }],
  };
  const cronJob = {
    apiVersion: "batch/v1",
    kind: "CronJob",
    metadata: { name },
    spec: {
      schedule: hostedCron(schedule),
      timeZone: schedule.zone,
      concurrencyPolicy: "Forbid",
      startingDeadlineSeconds: LATE_START_SECONDS,
      jobTemplate: {
        // Exit 1 means new findings. A retry would find them old, and pass.
        spec: {
          backoffLimit: 0,
          activeDeadlineSeconds: hostedLimitSeconds(schedule),
          template: { spec: pod },
        },
      },
    },
  };
  return toYaml([`The image has to hold lc, the scanner, and the project at ${PROJECT}.`], cronJob, claim);
}
