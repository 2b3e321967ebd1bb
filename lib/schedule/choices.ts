/** What a scanner may print. */
export const FORMATS = ["lines", "jsonl", "sarif", "junit"] as const;
export type ScannerFormat = typeof FORMATS[number];

export const REPORT_FORMATS = ["text", "markdown", "html", "json"] as const;
export type ReportFormat = typeof REPORT_FORMATS[number];

export const SCHEDULERS = ["cron", "systemd", "launchd", "schtasks"] as const;
export type SchedulerName = typeof SCHEDULERS[number];

export const VIAS = [...SCHEDULERS, "none"] as const;
export type Via = typeof VIAS[number];
