import { adapterOf } from "../recipe.js";
import { homeOf, newHome } from "./homes.js";
import { wrapOf } from "./wraps.js";

export const rubyAdapter = adapterOf({ wrapOf, homeOf, newHome });
