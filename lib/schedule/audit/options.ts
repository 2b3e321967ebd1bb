export interface ScanOptions {
  /** The only commands that may run. Without it a person is asking, and any may. */
  pinned?: ReadonlySet<string>;
  progress?(text: string): void;
}
