- id: lc-verify
  name: lc verify
  description: Checks that command documents still keep their promises. Needs lc on PATH.
  entry: lc verify
  language: system
  # Any file can be a capsule's bridge or router, and a deleted file is passed to no hook.
  always_run: true
  pass_filenames: false
