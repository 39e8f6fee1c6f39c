/** The version that every binary, archive and plugin manifest reports. */
export const VERSION = "0.5.0";
