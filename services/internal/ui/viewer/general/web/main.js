import { start } from "viewer/start.js";
import { playPage } from "./picker.js";
import { generalView } from "./view.js";

start({ className: "general", view: generalView, playPage });
