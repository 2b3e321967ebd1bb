/** A build tool that writes JUnit XML to a usual place, and prints no results that can be read. */
export interface BuildTool {
  /** The files that mark the top of a build. */
  manifests: RegExp;
  /** A report, by its path. The first group is the folder of its module. */
  report: RegExp;
}

const maven: BuildTool = {
  manifests: /^pom\.xml$/,
  report: /^(?:(.*)\/)?target\/(?:surefire|failsafe)-reports\/TEST-[^/]*\.xml$/,
};

const gradle: BuildTool = {
  manifests: /^(?:build|settings)\.gradle(?:\.kts)?$/,
  report: /^(?:(.*)\/)?build\/test-results\/(?:[^/]+\/)*TEST-[^/]*\.xml$/,
};

export const BUILD_TOOLS: readonly BuildTool[] = [maven, gradle];

/** Whether a command may start one of them: by its name, or through a task runner or a script. */
export function mayStartBuild(command: string): boolean {
  return /\b(?:mvn[wd]?|gradlew?|make|just|task|sh|bash)\b|(?:^|[;&|] *)[\w.]+\//.test(command);
}

/** Whether no report lies below a folder, such as sources and compiled classes. */
export function holdsNoReports(folder: string): boolean {
  return /(?:^|\/)(?:src|target\/(?!surefire-reports|failsafe-reports)[^/]+|build\/(?:classes|tmp|reports|generated|intermediates))$/
    .test(folder);
}
