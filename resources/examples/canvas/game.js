// A small shooter that tests pixels as many canvas games do. Its only line for Hitscope is the call of hitscope.hit.
// @ts-check
"use strict";

/** @typedef {{art: HTMLCanvasElement, x: number, y: number, speedX: number, speedY: number}} Thing */

const stage = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const painter = /** @type {CanvasRenderingContext2D} */ (stage.getContext("2d"));
painter.imageSmoothingEnabled = false;

/** @param {string} id @param {number} width @param {number} height @param {[string, number, number, number, number][]} boxes */
function makeArt(id, width, height, boxes) {
    const art = Object.assign(document.createElement("canvas"), {id, width, height});
    const brush = /** @type {CanvasRenderingContext2D} */ (art.getContext("2d"));
    for (const [colour, x, y, across, down] of boxes) {
        brush.fillStyle = colour;
        brush.fillRect(x, y, across, down);
    }
    return art;
}

const turretArt = makeArt("turret", 18, 12, [["#7f8ca8", 0, 0, 10, 12], ["#b9c3d9", 10, 4, 8, 4]]);
const dartArt = makeArt("dart", 6, 3, [["#ffd75e", 0, 1, 6, 1], ["#ff8a3d", 0, 0, 1, 3]]);
const balloonArt = makeArt("balloon", 15, 40, [
    ["#e0527a", 3, 0, 9, 18], ["#e0527a", 1, 2, 13, 13], ["#e0527a", 0, 4, 15, 8], ["#ffc2d4", 3, 3, 2, 4], ["#d5d9e2", 7, 18, 1, 22]]);

// The thing's pixels within a box.
/** @param {Thing} thing @param {number[]} box */
function readPixels(thing, [left, top, width, height]) {
    const offscreen = Object.assign(document.createElement("canvas"), {width, height});
    const brush = /** @type {CanvasRenderingContext2D} */ (offscreen.getContext("2d", {willReadFrequently: true}));
    brush.drawImage(thing.art, thing.x - left, thing.y - top);
    return brush.getImageData(0, 0, width, height).data;
}

// Compares the alpha of every fifth pixel where the two boxes overlap.
/** @param {Thing} a @param {Thing} b */
function collides(a, b) {
    const left = Math.max(a.x, b.x), top = Math.max(a.y, b.y);
    const width = Math.min(a.x + a.art.width, b.x + b.art.width) - left;
    const height = Math.min(a.y + a.art.height, b.y + b.art.height) - top;
    if (width <= 0 || height <= 0)
        return false;
    const ofA = readPixels(a, [left, top, width, height]), ofB = readPixels(b, [left, top, width, height]);
    for (let alpha = 3; alpha < ofA.length; alpha += 4 * 5)
        if (ofA[alpha] !== 0 && ofB[alpha] !== 0)
            return true;
    return false;
}

/** @type {Thing} */
const turret = {art: turretArt, x: 6, y: 84, speedX: 0, speedY: 0};
/** @type {Set<Thing>} */
const darts = new Set();
/** @type {Set<Thing>} */
const balloons = new Set();
let steps = 0;

function step() {
    if (steps % 23 === 0)
        darts.add({art: dartArt, x: turret.x + 18, y: turret.y + 4, speedX: 4, speedY: 0});
    if (steps % 50 === 0)
        balloons.add({art: balloonArt, x: 130 + steps * 37 % 161, y: 180, speedX: 0, speedY: -1});
    steps += 1;
    for (const thing of [turret, ...darts, ...balloons]) {
        thing.x += thing.speedX;
        thing.y += thing.speedY;
        if (thing.x > stage.width || thing.y < -40) {
            darts.delete(thing);
            balloons.delete(thing);
        }
    }
    for (const dart of darts)
        for (const balloon of balloons)
            if (darts.has(dart) && collides(dart, balloon)) {
                hitscope.hit(dart, balloon);
                darts.delete(dart);
                balloons.delete(balloon);
            }
    painter.clearRect(0, 0, stage.width, stage.height);
    for (const thing of [turret, ...balloons, ...darts])
        painter.drawImage(thing.art, thing.x, thing.y);
}

addEventListener("keydown", event => turret.speedY = {ArrowUp: -1, ArrowDown: 1}[event.key] ?? 0);
addEventListener("keyup", () => turret.speedY = 0);
setInterval(step, 1000 / 60);
