import { InputError } from "../../errors.ts";
import { relativePath } from "../../system/paths.ts";
import { findUp, LOOPS } from "../../system/places.ts";
import type { Schedule } from "../definition.ts";
import { fieldValues } from "../timing.ts";
import { hostedCron, hostedLimitSeconds, hostedName, toYaml } from "./hosted.ts";

const SHORTEST_GAP_MINUTES = 5;

const DOWNLOAD = `mkdir -p "$RUNNER_TEMP/lc"
curl -fsSL -o "$RUNNER_TEMP/lc.tar" "\${LC_URL:?Set the repository variable LC_URL to the Linux archive of lc}"
tar -xf "$RUNNER_TEMP/lc.tar" -C "$RUNNER_TEMP/lc"
dirname "$(find "$RUNNER_TEMP/lc" -type f -name lc)" >> "$GITHUB_PATH"
`;

/** Only exit 2 of `ls-remote` means that there is no branch yet. An outage must not look like a first run. */
const RESTORE = `mkdir -p "$RUNS"
found=0
git ls-remote --exit-code origin "refs/heads/$BRANCH" || found=$?
if [ "$found" = 2 ]; then exit 0; fi
git fetch origin "refs/heads/$BRANCH:refs/lc/runs"
git -C "$(git rev-parse --show-toplevel)" archive refs/lc/runs | tar -x -C "$RUNS"
`;

const SAVE = `GIT_DIR=$(git rev-parse --absolute-git-dir)
export GIT_DIR GIT_WORK_TREE="$PWD/$RUNS" GIT_INDEX_FILE="$RUNNER_TEMP/lc-index"
cd "$RUNS"
git add --all --force
parent=$(git rev-parse --quiet --verify refs/lc/runs || true)
commit=$(git -c user.name=lc -c user.email=lc@localhost commit-tree \${parent:+-p "$parent"} -m "Audit $GITHUB_SHA" "$(git write-tree)")
git push origin "$commit:refs/heads/$BRANCH"
`;

/** A workflow that keeps the runs on a branch: a cache expires in a week, and an artifact in three months. */
export function githubWorkflow(schedule: Schedule, install?: string): string {
  const { name, root, zone } = schedule;
  checkRate(schedule);
  const id = hostedName(schedule);
  const folder = relativePath(findUp(root, [".git"]) ?? root, root) || ".";
  const afterAudit = "${{ !cancelled() && steps.restore.outcome == 'success' }}";
  return toYaml([`Save as .github/workflows/${id}.yml. The runs are kept on the branch ${id}-runs.`], {
    name: id,
    on: {
      schedule: [{ cron: hostedCron(schedule), timezone: zone === "UTC" ? undefined : zone }],
      workflow_dispatch: {},
    },
    permissions: { contents: "write" },
    concurrency: { group: id, "cancel-in-progress": false },
    jobs: {
      audit: {
        "runs-on": "ubuntu-latest",
        "timeout-minutes": Math.ceil(hostedLimitSeconds(schedule) / 60),
        defaults: { run: { shell: "bash", "working-directory": literal(folder) } },
        env: { SCHEDULE: literal(name), RUNS: literal(`${LOOPS}/${name}/runs`), BRANCH: `${id}-runs` },
        steps: [
          { uses: "actions/checkout@v4", with: { "fetch-depth": 0 } },
          install === undefined
            ? { name: "Install lc", env: { LC_URL: "${{ vars.LC_URL }}" }, run: DOWNLOAD }
            : { name: "Install lc", run: install },
          { name: "Restore the earlier runs", id: "restore", run: RESTORE },
          { name: "Audit", run: 'lc schedule run "$SCHEDULE"' },
          { name: "Keep the runs", if: afterAudit, run: SAVE },
          {
            name: "Report",
            if: afterAudit,
            run: 'lc schedule report "$SCHEDULE" --format markdown >> "$GITHUB_STEP_SUMMARY"',
          },
        ],
      },
    },
  });
}

/** Keeps GitHub from evaluating the user's text. */
function literal(text: string): string {
  return text.replaceAll("${{", () => "${{ '$' }}{{");
}

function checkRate({ cron }: Schedule): void {
  const { minutes } = fieldValues(cron);
  const gaps = minutes.map((minute, at) => (minutes[at + 1] ?? minutes[0]! + 60) - minute);
  if (Math.min(...gaps) >= SHORTEST_GAP_MINUTES) return;
  throw new InputError(`Cannot run "${cron}" on GitHub, which runs a workflow at most every five minutes`);
}
