// Logs what a game draws on its canvases, for Hitscope. Load it before the game:
//   <script src="hitscope-recorder.js" data-minutes="5"></script>
// F9 saves the last minutes. After a crash, open the page again and press Shift+F9.
// docs/recording.md describes the log.
// @ts-check
"use strict";

/** @typedef {{x: number, y: number}} Place */

var hitscope = (() => {
    const keptMilliseconds = Number(document.currentScript?.dataset.minutes ?? 5) * 60000;
    const mostCharacters = 100e6;
    const mostVersions = 16;
    const context = CanvasRenderingContext2D.prototype;
    const drawImage = context.drawImage;

    /** @type {object | undefined} */
    let header;
    let reportsHits = false;
    const writeHeader = () => header ? JSON.stringify({...header, reportsHits}) + "\n" : "";
    // The pictures and looks, which the ticks refer to.
    /** @type {string[]} */
    const definitions = [];
    // About a second of ticks each.
    /** @type {{key: number, ms: number, text: string}[]} */
    const chunks = [];
    /** @type {WeakMap<object, {picture: number, version: number, src: string, isTurned: boolean, looks: Map<string, number>}>} */
    const sources = new WeakMap();
    /** @type {number[][]} */
    let hits = [];
    let rows = new Float32Array(4096);
    let used = 0, tick = 0, count = 0, characters = 0, storedDefinitions = 0, isTickOpen = false, lines = "";
    /** @type {IDBDatabase | undefined} */
    let database;
    /** @type {string[]} */
    let previousRun = [];

    /** @param {string} word @param {object} record */
    function define(word, record) {
        count += 1;
        definitions.push(JSON.stringify({[word]: count, ...record}) + "\n");
        return count;
    }

    /** @param {any} image @param {number} width @param {number} height */
    function definePicture(image, width, height) {
        const copy = Object.assign(document.createElement("canvas"), {width, height});
        drawImage.call(copy.getContext("2d", {willReadFrequently: true}), image, 0, 0, width, height, 0, 0, width, height);
        try {
            return define("picture", {png: copy.toDataURL()});
        } catch {
            // The browser hides the pixels of a file or of another site. Hitscope can read the first.
            return define("picture", {url: image.src ?? "", size: [width, height]});
        }
    }

    /** @param {CanvasRenderingContext2D} target @param {any} image @param {number[]} numbers */
    function logDraw(target, image, numbers) {
        const width = image.naturalWidth ?? image.width, height = image.naturalHeight ?? image.height;
        let source = sources.get(image);
        if (!width || !height || (source && source.version > mostVersions))
            return;
        header ??= {hitscopeLog: 1, engine: target.imageSmoothingEnabled ? "canvas-smooth" : "canvas", screen: [target.canvas.width, target.canvas.height]};
        if (!source || source.picture === 0 || source.src !== image.src) {
            const version = source?.picture === 0 ? source.version + 1 : 0;
            source = {picture: definePicture(image, width, height), version, src: image.src, isTurned: false, looks: new Map()};
            sources.set(image, source);
        }
        const [left, top, across, down] = numbers.length === 8 ? numbers : [0, 0, width, height];
        const [x, y, drawnAcross = across, drawnDown = down] = numbers.length === 8 ? numbers.slice(4) : numbers;
        const {a, b, c, d, e, f} = target.getTransform();
        // A game turns a sprite about the context's origin, so that is the point whose path is straight.
        source.isTurned ||= b !== 0 && Math.abs(x) <= 2 * drawnAcross && Math.abs(y) <= 2 * drawnDown;
        const scaleX = drawnAcross / across, scaleY = drawnDown / down;
        const pivotX = source.isTurned ? Math.round(x / scaleX * 2) / 2 : 0;
        const pivotY = source.isTurned ? Math.round(y / scaleY * 2) / 2 : 0;
        const key = `${left} ${top} ${across} ${down} ${pivotX} ${pivotY}`;
        let look = source.looks.get(key);
        if (look === undefined) {
            const file = /^(data|blob):|^$/.test(image.src ?? "") ? "" : image.src.replace(/[?#].*|.*\//g, "").replace(/\.\w+$/, "");
            const part = {picture: source.picture, source: [left, top, across, down], transform: [1, 0, 0, 1, pivotX, pivotY]};
            look = define("look", {kind: image.id || file, parts: [part]});
            source.looks.set(key, look);
        }
        if (used + 8 > rows.length) {
            const larger = new Float32Array(2 * rows.length);
            larger.set(rows);
            rows = larger;
        }
        const originX = x - pivotX * scaleX, originY = y - pivotY * scaleY;
        rows.set([0, look, a * scaleX, b * scaleX, c * scaleY, d * scaleY, a * originX + c * originY + e, b * originX + d * originY + f], used);
        used += 8;
        if (!isTickOpen)
            queueMicrotask(endTick);
        isTickOpen = true;
    }

    // A tick ends with the callback that drew it.
    function endTick() {
        const bytes = new Uint8Array(rows.buffer, 0, used * 4);
        let binary = "";
        for (let at = 0; at < bytes.length; at += 8192)
            binary += String.fromCharCode.apply(null, /** @type {any} */ (bytes.subarray(at, at + 8192)));
        lines += `{"tick":${tick},"ms":${Math.round(performance.now())},"hitsAt":${JSON.stringify(hits)},"rows":"${btoa(binary)}"}\n`;
        tick += 1;
        used = 0;
        hits = [];
        isTickOpen = false;
    }

    // The browser's database keeps a copy, which outlives a crashed tab.
    function endChunk() {
        if (lines === "")
            return;
        const store = database?.transaction("log", "readwrite").objectStore("log");
        const chunk = {key: tick, ms: performance.now(), text: lines};
        chunks.push(chunk);
        characters += lines.length;
        lines = "";
        if (store && storedDefinitions < definitions.length) {
            store.put(definitions.slice(storedDefinitions).join(""), [0, storedDefinitions]);
            storedDefinitions = definitions.length;
        }
        store?.put(writeHeader(), [-1]);
        store?.put(chunk.text, [1, chunk.key]);
        while (chunks.length > 1 && (characters > mostCharacters || chunks[0].ms < chunk.ms - keptMilliseconds)) {
            characters -= chunks[0].text.length;
            store?.delete([1, chunks[0].key]);
            chunks.shift();
        }
    }

    /** @param {string[]} parts */
    function download(parts) {
        const href = URL.createObjectURL(new Blob(parts));
        Object.assign(document.createElement("a"), {href, download: "game.hitlog"}).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
    }

    const listParts = () => [writeHeader(), ...definitions, ...chunks.map(chunk => chunk.text), lines];

    for (const name of /** @type {const} */ (["drawImage", "clearRect", "fillRect", "putImageData"])) {
        const original = /** @type {Function} */ (context[name]);
        /** @this {CanvasRenderingContext2D} @param {any} first @param {number[]} rest */
        context[name] = function (first, ...rest) {
            original.call(this, first, ...rest);
            const repainted = sources.get(this.canvas);
            if (repainted)
                repainted.picture = 0;
            // A sampled test draws on a canvas that the player does not see.
            if (name === "drawImage" && this.canvas.isConnected && !this.canvas.hidden)
                logDraw(this, first, rest);
        };
    }
    const opening = indexedDB.open("hitscope " + location.pathname);
    opening.onupgradeneeded = () => opening.result.createObjectStore("log");
    opening.onsuccess = () => {
        const store = opening.result.transaction("log", "readwrite").objectStore("log");
        const reading = store.getAll();
        reading.onsuccess = () => previousRun = reading.result;
        store.clear();
        database = opening.result;
    };
    setInterval(endChunk, 1000);
    addEventListener("keydown", event => {
        if (event.key === "F9")
            download(event.shiftKey ? previousRun : listParts());
    }, true);

    return {
        /** Reports a hit between the objects that are drawn next with their top-left or centre at these places.
         * @param {Place} a @param {Place} b */
        hit(a, b) {
            reportsHits = true;
            hits.push([a.x, a.y, b.x, b.y]);
        },
        /** What F9 saves. */
        text: () => listParts().join(""),
    };
})();
