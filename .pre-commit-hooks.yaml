- id: lc-verify
  name: lc verify
  description: Checks that command documents still keep their promises. Needs lc on PATH.
  entry: lc verify
  language: system
  # Any file can be a capsule's bridge or router, and a deleted file is passed to no hook.
  always_run: true
  pass_filenames: false
- id: lc-verify-edits
  name: lc verify --base
  description: >-
    Reports what a commit takes away from a skill, command or instruction file. Needs lc on PATH, and no capsule.
    The commit has no message yet, so let an intended edit through with SKIP=lc-verify-edits.
  entry: lc verify --base HEAD
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
