export const GIT_WAIT_MS = 1000;

/** Flags against the settings with which a repository's config could start a program. */
export const INERT_GIT = [
  "core.fsmonitor=false",
  "log.showSignature=false",
  "safe.bareRepository=explicit",
]
  .flatMap((setting) => ["-c", setting]);
