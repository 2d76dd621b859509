/** Imports one of this folder's packages. */
export const load = (name) => import(name);
