// What the demo adds to simcord's page. Each module sets itself up when it is imported.

import "./bar.js";
import "./clock.js";
import "./scrolling.js";
