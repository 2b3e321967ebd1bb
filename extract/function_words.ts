// The closed word classes of English, as alternatives for a regex. Every rule of grammar is built from these.

export const DEMONSTRATIVE = "this|these|those";
export const DETERMINER = `an?|the|all|any|each|every|both|some|no|its|our|your|their|${DEMONSTRATIVE}`;
export const PRONOUN = "i|we|you|it|they|there|here";
export const QUANTITY = "\\w+thing|none|one|two|three|many|most|more";
export const PREPOSITION = "about|after|as|at|before|by|during|for|from|in|into|of|on|over|per|to|under|with\\w{0,3}";

export const RELATIVE = "that|which|who";
export const INTERROGATIVE = "what|whether|how|why";
export const CONDITION = "when|if|while|where";
export const REASON = "because|since|so";
export const SUBORDINATOR =
  `${RELATIVE}|(?:${INTERROGATIVE}|${CONDITION})(?:ever)?|${REASON}|unless|until|once|(?:al)?though`;
/** What ties a sentence to the one before it. */
export const CONNECTIVE = "but|however|thus|therefore|note|see";

export const COPULA = "is|are|has|have";
export const PAST = "was|were|had|did";
export const POSSIBILITY = "may|might|could";
export const DUTY = "must|shall|should";
export const AUXILIARY = `${COPULA}|${PAST}|${POSSIBILITY}|${DUTY}|does|will|would|can(?:not)?`;
