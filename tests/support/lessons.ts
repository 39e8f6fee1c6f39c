/** Model-written lessons of a web shop. */
export const POSTGRES = "The postgres migration needs lock_timeout, or it blocks checkout";
export const STRIPE = "Stripe webhooks arrive twice, so deduplicate them by event id";
export const IMAGES = "Product thumbnails are resized lazily by the CDN";
export const RESET = "ECONNRESET from the mail relay means that its pool is exhausted";

export const SHOP = [
  POSTGRES,
  STRIPE,
  IMAGES,
  RESET,
  "Coupons are matched without regard to case",
  "The search box debounces for 300 ms",
  "Invoices are numbered per legal entity",
  "Gift cards never expire in Germany",
];

/** The contents of the lessons in a hook's context, in order. */
export function shownIn(context) {
  return [...context.matchAll(/^- \[[A-Z-]+\] (.*) \(id [\da-f]{12}.*\)$/gm)].map(([, text]) =>
    text
  );
}

export const WIPES = "It wipes the shared fixtures; use make reset";

/** A stored lesson with one rule. */
export function ruled(content, on, pattern = "", more = {}) {
  return { content, rules: [{ on, pattern, revision: 1, ...more }] };
}
