// Opens an export's page in Chromium, reports on its scene, walks in it, and keeps two pictures.

const { execSync } = require("node:child_process");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [folder, stem] = process.argv.slice(2);

/** It runs in the page. */
async function measure() {
  const THREE = await import("three");
  const { scene, paths } = window.landbrush;
  const lands = scene.children.filter((own) => own.name === "Land");
  const feet = scene.children.filter((own) => own.places).flatMap(({ children: [far] }) =>
    Array.from({ length: far.count }, (_, index) => new THREE.Vector3().fromArray(far.instanceMatrix.array, 16 * index + 12)));
  const down = (foot) => new THREE.Raycaster(foot.clone().setY(foot.y + 0.1), new THREE.Vector3(0, -1, 0), 0, 0.2);
  const sample = feet.filter((_, index) => index % 200 === 0);
  const pointsOf = (meshes) => meshes.flatMap(({ geometry: { attributes: { position } } }) =>
    Array.from({ length: position.count }, (_, index) => new THREE.Vector3().fromBufferAttribute(position, index)));
  const marker = scene.getObjectByName("spawn");
  return {
    objects: feet.length,
    nodes: scene.getObjectsByProperty("isObject3D", true).length,
    on_ground: sample.filter((foot) => down(foot).intersectObjects(lands).length).length / sample.length,
    peak: pointsOf(lands).filter(({ x, z }) => x < 5000 && z < 5000).reduce((a, b) => (a.y > b.y ? a : b)).toArray(),
    marker: marker.position.toArray(),
    marker_front: marker.getWorldDirection(new THREE.Vector3()).toArray(),
    bridge: new THREE.Box3().setFromPoints(pointsOf(scene.children.filter((own) => own.material?.name === "stone"))).getCenter(new THREE.Vector3()).toArray(),
    names: [...new Set([...scene.children, ...paths].map((own) => own.name))],
  };
}

async function walk(page, [x, , z]) {
  await page.mouse.dblclick(360, 260);
  await page.getByText("Esc ends the walk").waitFor();
  await page.evaluate(([east, south]) => {
    window.landbrush.viewer.camera.rotation.y = 1;
    window.landbrush.viewer.walk(east, south);
  }, [x + 14, z + 5]);
  await page.keyboard.down("w");
  await page.waitForFunction((east) => window.landbrush.viewer.camera.position.x < east - 0.2, x + 14);
  await page.keyboard.up("w");
  await page.screenshot({ path: path.join(folder, "seen_web_near.png") });
  return page.evaluate(async ([east, south]) => {
    const THREE = await import("three");
    const { scene, viewer: { camera: { position } } } = window.landbrush;
    const [below] = new THREE.Raycaster(position, new THREE.Vector3(0, -1, 0)).intersectObjects(scene.children.filter((own) => own.name === "Land"));
    return { walked_m: Math.hypot(position.x - east, position.z - south), eye_m: below.distance };
  }, [x + 14, z + 5]);
}

async function main() {
  const server = createServer((request, response) => {
    const name = path.basename(decodeURIComponent(request.url));
    response.setHeader("content-type", name.endsWith(".html") ? "text/html" : "application/octet-stream");
    readFile(path.join(folder, name)).then((bytes) => response.end(bytes), () => response.writeHead(404).end());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = execSync("command -v chromium || command -v google-chrome").toString().trim();
  const args = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath, args, env: { ...process.env, DISPLAY: undefined } });
  try {
    const [page, errors] = [await browser.newPage({ viewport: { width: 720, height: 450 } }), []];
    page.setDefaultTimeout(300_000);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    // The page gets the installed copy of the same version, and so needs no network.
    const three = path.join(path.dirname(require.resolve("three")), "..");
    const prefix = `/three@${JSON.parse(await readFile(path.join(three, "package.json"))).version}/`;
    await page.route(/^https:/, (route) => route.fulfill({ path: path.join(three, route.request().url().split(prefix)[1]) }));
    await page.goto(`http://127.0.0.1:${server.address().port}/${encodeURIComponent(stem)}.html`);
    const words = await page.getByRole("status").filter({ hasNotText: "Loading" }).textContent();
    if (!words.startsWith("Drag")) throw new Error(`${words} ${errors}`);
    await page.waitForFunction(() => window.landbrush);
    await page.screenshot({ path: path.join(folder, "seen_web_above.png") });
    const seen = await page.evaluate(measure);
    console.log("REPORT", JSON.stringify({ ...seen, ...(await walk(page, seen.marker)), errors }));
  } finally {
    await browser.close();
    server.close();
  }
}

main();
