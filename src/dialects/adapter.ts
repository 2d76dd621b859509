/** How the scanner knows the run-time adapter that an earlier run wrote into a project. */

export const ADAPTER_FORMAT = 1;

/** In the comment that opens the adapter, followed by the format's version. */
export const ADAPTER_START = "adaptive-thinking-adapter v";

/** In the comment that closes an adapter which shares its file with the project's own code. */
export const ADAPTER_END = "end of adaptive-thinking-adapter";

/**
 * The last name of each function through which a send is wrapped. Each gives back its first
 * argument, adapted: a client's method or resource, a request, or a model.
 */
export const ADAPTER_FUNCTION = /^_?[aA]dapt(ed)?(?![a-z])/;
