// The runtime that players download.
import { startPage } from "../embed/start-page.ts";

startPage();
