// Shows the Landbrush export that this page lies in. To add your own things, use `landbrush.scene` from another
// script, once the window has had the event "landbrush".

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const SKY = new THREE.Color(0xc2d6eb);
const SUN = new THREE.Vector3(-0.55, 0.62, 0.45).normalize();
const EYE_M = 1.7;
const PICTURE_SIDE = 512;
/** Within this distance an object is a mesh, and beyond it a picture of itself. */
const NEAR_M = 130;

const words = /** @type {HTMLElement} */ (document.getElementById("words"));
const stem = decodeURIComponent(location.pathname.split("/").pop() ?? "").replace(/\.html$/, "");

/** @typedef {Record<string, string>} Entry The attributes of one element of the manifest. */

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(encodeURIComponent(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing. Keep this page with its export, under its own name.`);
  return response;
}

/** @param {Entry} entry */
async function bitmap(entry, options = {}) {
  const blob = await (await fetched(entry.name)).blob();
  return createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none", ...options });
}

/** Every mesh of a GLB, with its nodes' transforms applied. @param {Entry} entry */
async function meshes(entry) {
  const { scene } = await new GLTFLoader().parseAsync(await (await fetched(entry.name)).arrayBuffer(), "");
  scene.updateMatrixWorld();
  const parts = /** @type {THREE.Mesh[]} */ (scene.getObjectsByProperty("isMesh", true));
  return parts.map((part) => new THREE.Mesh(part.geometry.clone().applyMatrix4(part.matrixWorld), part.material));
}

class Manifest {
  /** @param {string} text */
  constructor(text) {
    const root = new DOMParser().parseFromString(text, "text/xml").documentElement;
    const attributes = (/** @type {Element} */ element) => Object.fromEntries([...element.attributes].map((own) => [own.name, own.value]));
    this.entries = [...root.querySelectorAll("file")].map(attributes);
    this.size = new THREE.Vector2(Number(attributes(root).worldwidth), Number(attributes(root).worlddepth));
  }

  /** The files of a layer: all, or those of the same tile as `beside`. @param {string} layer @param {Entry} [beside] */
  files(layer, beside) {
    return this.entries.filter((entry) => entry.layer === layer && (!beside || entry.tile === beside.tile));
  }

  /** The factors and the offsets that turn metres east and south into a picture's coordinates. @param {Entry} entry */
  texels(entry) {
    const axis = (/** @type {string} */ first, /** @type {string} */ count, /** @type {number} */ metres) => {
      const steps = Math.max(...this.files(entry.layer).map((tile) => Number(tile[first] ?? 0) + Number(tile[count]))) - 1;
      return [steps / metres, 0.5 - Number(entry[first] ?? 0)].map((value) => value / Number(entry[count]));
    };
    const [east, south] = [axis("column", "width", this.size.x), axis("row", "height", this.size.y)];
    return new THREE.Vector4(east[0], south[0], east[1], south[1]);
  }
}

/** Pictures as the layers of one texture. @param {THREE.WebGLRenderer} renderer @param {ImageBitmap[]} pictures @param {boolean} isColour */
function stacked(renderer, pictures, isColour) {
  const { width, height } = pictures[0];
  const stack = new THREE.DataArrayTexture(new Uint8Array(4 * width * height * pictures.length), width, height, pictures.length);
  Object.assign(stack, { minFilter: THREE.LinearMipmapLinearFilter, magFilter: THREE.LinearFilter, generateMipmaps: true, needsUpdate: true });
  stack.colorSpace = isColour ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  stack.anisotropy = 4;
  // A 2D canvas would lose the weights wherever the fourth is 0, so the pixels are read from a texture.
  const gl = renderer.getContext();
  const [texture, frame] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  for (const [index, picture] of pictures.entries()) {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, /** @type {Uint8Array} */ (stack.image.data).subarray(4 * width * height * index));
  }
  gl.deleteTexture(texture);
  gl.deleteFramebuffer(frame);
  renderer.resetState();
  return stack;
}

/** The land's tiles: the world texture, with each material's pictures as its detail. @param {Manifest} manifest @param {THREE.WebGLRenderer} renderer */
async function land(manifest, renderer) {
  const reduced = { resizeWidth: PICTURE_SIDE, resizeHeight: PICTURE_SIDE, resizeQuality: "high" };
  const [albedos, normals] = await Promise.all(["albedo", "normal"].map(async (map) => {
    const pictures = await Promise.all(manifest.files(`material_${map}`).map((entry) => bitmap(entry, reduced)));
    return Object.assign(stacked(renderer, pictures, map === "albedo"), { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping });
  }));
  const looks = manifest.files("material_albedo").map((entry) => new THREE.Vector2(1 / Number(entry.size), Number(entry.tinted === "true")));
  return Promise.all(manifest.files("mesh").map(async (entry) => {
    const [[tile], splats] = [await meshes(entry), manifest.files("splat", entry)];
    const weights = stacked(renderer, await Promise.all(splats.map((splat) => bitmap(splat))), false);
    const uniforms = Object.entries({ albedos, normals, looks, weights, texels: manifest.texels(splats[0]) });
    /** @type {THREE.Material} */ (tile.material).onBeforeCompile = (shader) => {
      for (const [name, value] of uniforms) shader.uniforms[name] = { value };
      const shared = "varying vec3 place, facing;\n";
      shader.vertexShader = shared + shader.vertexShader.replace("#include <begin_vertex>", "$&\nplace = position; facing = normal;");
      shader.fragmentShader = `${shared}uniform sampler2DArray albedos, normals, weights; uniform vec4 texels; uniform vec2 looks[${looks.length}];
        ${shader.fragmentShader}`.replace("#include <normal_fragment_maps>", `
        vec3 tint = diffuseColor.rgb, side = abs(facing), bumps = vec3(0.0);
        vec2 at = side.y > 0.6 ? place.xz : vec2(side.x > side.z ? place.z : place.x, -place.y), across = dFdx(at), down = dFdy(at);
        float near = 1.0 - smoothstep(60.0, 400.0, length(vViewPosition));
        for (int index = 0; index < ${looks.length} && near > 0.0; index++) {
          float weight = near * textureLod(weights, vec3(place.xz * texels.xy + texels.zw, index / 4), 0.0)[index % 4], repeats = looks[index].x;
          if (weight < 0.02) continue;
          // Bending the pictures hides their repeats.
          vec3 own = vec3((at + 1.3 * looks[index].y * sin(0.19 * at.yx + 2.0 * sin(0.11 * at))) * repeats, index), mean = max(textureLod(albedos, own, 12.0).rgb, 0.002);
          vec3 albedo = textureGrad(albedos, own, across * repeats, down * repeats).rgb;
          diffuseColor.rgb += weight * (albedo * mix(vec3(1.0), tint / mean, looks[index].y) - tint);
          bumps += weight * (2.0 * textureGrad(normals, own, across * repeats, down * repeats).rgb - 1.0);
        }
        normal = normalize(normal + mat3(viewMatrix) * vec3(bumps.x, 0.0, -bumps.y));`);
    };
    return Object.assign(tile, { name: "Land", receiveShadow: true });
  }));
}

/** Finds the top of some meshes at any place, from their triangles sorted into squares. */
class Floor {
  /** @type {Map<number, THREE.Triangle[]>} */
  #squares = new Map();

  /** @param {THREE.Mesh[]} surfaces @param {number} width */
  constructor(surfaces, width) {
    this.side = width / 128;
    for (const { geometry } of surfaces) {
      const corners = geometry.index?.array ?? [];
      for (let first = 0; first < corners.length; first += 3) {
        const triangle = new THREE.Triangle().setFromAttributeAndIndices(geometry.attributes.position, corners[first], corners[first + 1], corners[first + 2]);
        const { min, max } = new THREE.Box3().setFromPoints([triangle.a, triangle.b, triangle.c]);
        for (let x = Math.floor(min.x / this.side); x <= max.x / this.side; x++) {
          for (let z = Math.floor(min.z / this.side); z <= max.z / this.side; z++) {
            const square = this.#squares.get(1000 * x + z) ?? [];
            this.#squares.set(1000 * x + z, square);
            square.push(triangle);
          }
        }
      }
    }
  }

  /** It is -Infinity off the map. @param {number} x @param {number} z */
  heightAt(x, z) {
    const [down, hit] = [new THREE.Ray(new THREE.Vector3(x, 1e7, z), new THREE.Vector3(0, -1, 0)), new THREE.Vector3()];
    const triangles = this.#squares.get(1000 * Math.floor(x / this.side) + Math.floor(z / this.side)) ?? [];
    return triangles.reduce((top, { a, b, c }) => Math.max(top, down.intersectTriangle(a, b, c, false, hit)?.y ?? -Infinity), -Infinity);
  }
}

/** All the objects of one model: meshes near the camera, and pictures beyond. */
class Crowd extends THREE.Group {
  /** @param {THREE.Mesh[]} parts @param {THREE.Matrix4[]} places @param {THREE.WebGLRenderer} renderer @param {THREE.Vector3} middle */
  constructor(parts, places, renderer, middle) {
    super();
    this.places = places;
    this.near = parts.map((part) => new THREE.InstancedMesh(part.geometry, part.material, places.length));
    for (const part of this.near) Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false });
    const studio = new THREE.Scene().add(...parts.map((part) => part.clone()), ...lights());
    const box = new THREE.Box3().setFromObject(studio);
    const radius = Math.max(box.max.y / 2, ...[box.min, box.max].flatMap(({ x, z }) => [Math.abs(x), Math.abs(z)]));
    const camera = new THREE.OrthographicCamera(-radius, radius, 2 * radius, 0, -2 * radius, 2 * radius);
    const picture = new THREE.WebGLRenderTarget(128, 128, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter, colorSpace: THREE.SRGBColorSpace });
    renderer.setRenderTarget(picture);
    renderer.setClearColor(0, 0);
    renderer.render(studio, camera);
    renderer.setRenderTarget(null);
    const material = new THREE.MeshBasicMaterial({ map: picture.texture, alphaTest: 0.3 });
    material.onBeforeCompile = (shader) => {
      shader.uniforms.middle = { value: middle };
      shader.vertexShader = `uniform vec3 middle;\n${shader.vertexShader}`.replace("#include <project_vertex>", `
        float size = length(instanceMatrix[1].xyz) * step(${NEAR_M}.0, distance(instanceMatrix[3].xyz, middle));
        vec4 mvPosition = modelViewMatrix * instanceMatrix[3] + vec4(position.xy * size, 0.0, 0.0);
        gl_Position = projectionMatrix * mvPosition;`);
      // Its mipmaps have been mixed with the black around it.
      shader.fragmentShader = shader.fragmentShader.replace("#include <alphatest_fragment>", "diffuseColor.rgb *= 0.8 / max(diffuseColor.a, 0.3);\n$&");
    };
    const far = new THREE.InstancedMesh(new THREE.PlaneGeometry(2 * radius, 2 * radius).translate(0, radius, 0), material, places.length);
    for (const [index, place] of places.entries()) far.setMatrixAt(index, place);
    this.add(Object.assign(far, { frustumCulled: false }), ...this.near);
  }

  /** @param {THREE.Vector3} middle */
  gather(middle) {
    const foot = new THREE.Vector3();
    const close = this.places.filter((place) => foot.setFromMatrixPosition(place).distanceTo(middle) < NEAR_M);
    for (const part of this.near) {
      for (const [index, place] of close.entries()) part.setMatrixAt(index, place);
      part.count = close.length;
      part.instanceMatrix.needsUpdate = true;
    }
  }
}

/** The placed objects by their names, and a crowd for each model. @param {Manifest} manifest @param {THREE.WebGLRenderer} renderer @param {THREE.Vector3} middle */
async function objects(manifest, renderer, middle) {
  const load = async (/** @type {Entry} */ entry) => ({ name: entry.object, parts: await meshes(entry), places: /** @type {THREE.Matrix4[]} */ ([]) });
  const forms = await Promise.all(manifest.files("model").map(load));
  const [byName, placed] = [Map.groupBy(forms, (form) => form.name), /** @type {THREE.Group[]} */ ([])];
  for (const entry of manifest.files("scatter")) {
    const lines = (await (await fetched(entry.name)).text()).split("\n").slice(1, -1);
    for (const [index, line] of lines.entries()) {
      const fields = line.split(",");
      const [x, y, z, degrees, scale] = fields.splice(-5).map(Number);
      const name = fields.join(",").replace(/^"(.*)"$/s, (_, inside) => inside.replaceAll('""', '"'));
      // A name that looks like a formula has an apostrophe before it.
      const own = byName.get(name) ?? byName.get(name.slice(1)) ?? [];
      const place = new THREE.Matrix4().makeRotationY(THREE.MathUtils.degToRad(degrees)).scale(new THREE.Vector3().setScalar(scale)).setPosition(x, y, z);
      if (index < Number(entry.placed ?? 0)) {
        const group = new THREE.Group().add(...own[0].parts.map((part) => Object.assign(part.clone(), { castShadow: true })));
        group.applyMatrix4(place);
        placed.push(Object.assign(group, { name: own[0].name }));
      } else {
        own[index % own.length].places.push(place);
      }
    }
  }
  const crowds = forms.filter((form) => form.places.length).map(({ name, parts, places }) => Object.assign(new Crowd(parts, places, renderer, middle), { name }));
  return { placed, crowds };
}

/** @param {Manifest} manifest */
async function paths(manifest) {
  /** @type {{ paths: { name: string, kind: string, closed: boolean, points: number[][] }[] }[]} */
  const documents = await Promise.all(manifest.files("paths").map(async (entry) => (await fetched(entry.name)).json()));
  return documents.flatMap((own) => own.paths).map(({ name, kind, closed, points }) => ({
    name,
    kind,
    widths: points.map((point) => point[3]),
    curve: new THREE.CatmullRomCurve3(points.slice(0, closed ? -1 : undefined).map(([x, y, z]) => new THREE.Vector3(x, y, z)), closed),
  }));
}

/** @returns {[THREE.DirectionalLight, THREE.Light]} */
function lights() {
  const sun = new THREE.DirectionalLight(0xfff2dd, 3);
  sun.position.copy(SUN);
  return [sun, new THREE.HemisphereLight(0xc8dcff, 0x707850, 1.5)];
}

/** Orbits, or walks. */
class Viewer {
  camera = new THREE.PerspectiveCamera(55);
  isWalking = false;
  /** @type {Set<string>} */
  #keys = new Set();

  /** @param {HTMLCanvasElement} canvas @param {THREE.Mesh[]} surfaces @param {THREE.Vector2} size @param {() => void} redraw */
  constructor(canvas, surfaces, size, redraw) {
    this.redraw = redraw;
    this.width = Math.max(size.x, size.y);
    this.floor = new Floor(surfaces, this.width);
    this.orbit = Object.assign(new OrbitControls(this.camera, canvas), { maxPolarAngle: 1.55, zoomToCursor: true, screenSpacePanning: false });
    this.orbit.target.set(size.x / 2, Math.max(this.floor.heightAt(size.x / 2, size.y / 2), -1e4), size.y / 2);
    this.camera.position.set(0.1, 0.5, 0.8).multiplyScalar(this.width).add(this.orbit.target);
    this.camera.rotation.order = "YXZ";
    this.orbit.saveState();
    this.orbit.addEventListener("change", redraw);
    canvas.addEventListener("dblclick", (event) => {
      const caster = new THREE.Raycaster();
      caster.setFromCamera(new THREE.Vector2((2 * event.clientX) / innerWidth - 1, 1 - (2 * event.clientY) / innerHeight), this.camera);
      const [hit] = caster.intersectObjects(surfaces);
      if (hit) this.walk(hit.point.x, hit.point.z);
    });
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!this.isWalking || !buttons) return;
      this.camera.rotation.y -= 0.004 * movementX;
      this.camera.rotation.x = THREE.MathUtils.clamp(this.camera.rotation.x - 0.004 * movementY, -1.5, 1.5);
      redraw();
    });
    addEventListener("keydown", ({ code }) => (code === "Escape" ? this.stop() : this.#keys.add(code)));
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => this.#keys.clear());
    this.stop();
  }

  /** @param {number} x @param {number} z */
  walk(x, z) {
    if (!this.isWalking) this.orbit.saveState();
    [this.isWalking, this.orbit.enabled] = [true, false];
    this.camera.position.set(x, this.floor.heightAt(x, z) + EYE_M, z);
    this.camera.rotation.set(0, this.camera.rotation.y, 0);
    words.textContent = "W, A, S and D walk, Shift runs, and dragging looks around. Esc ends the walk.";
    this.redraw();
  }

  stop() {
    [this.isWalking, this.orbit.enabled] = [false, true];
    this.orbit.reset();
    words.textContent = "Drag to orbit, and scroll to zoom. Double-click a place to walk there.";
  }

  /** @param {number} seconds */
  step(seconds) {
    const held = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => this.#keys.has(code)));
    const way = new THREE.Vector3(held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft"), 0, held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"));
    const { position, rotation } = this.camera;
    if (this.isWalking && way.lengthSq()) {
      way.applyAxisAngle(THREE.Object3D.DEFAULT_UP, rotation.y).setLength(seconds * (held("ShiftLeft", "ShiftRight") ? 14 : 1.8)).add(position);
      const height = this.floor.heightAt(way.x, way.z);
      if (height > -Infinity) position.set(way.x, height + EYE_M, way.z);
      this.redraw();
    }
  }

  /** The near plane moves out with the height, or distant shores would flicker. */
  fit() {
    const { position } = this.camera;
    const below = this.floor.heightAt(position.x, position.z);
    position.y = Math.max(position.y, below + EYE_M);
    const near = Math.max(0.3, (position.y - (below > -Infinity ? below : this.orbit.target.y)) / 20);
    Object.assign(this.camera, { aspect: innerWidth / innerHeight, near, far: 20 * this.width }).updateProjectionMatrix();
  }
}

async function main() {
  if (location.protocol === "file:") throw new Error("A browser opens no files beside a page. In this folder, run: python3 -m http.server");
  [document.title, words.textContent] = [stem, "Loading the land…"];
  const manifest = new Manifest(await (await fetched(`${stem}_manifest.xml`)).text());
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  document.body.prepend(renderer.domElement);
  const layer = async (/** @type {string} */ name) => (await Promise.all(manifest.files(name).map(meshes))).flat();
  const [tiles, water, bridges] = [await land(manifest, renderer), await layer("water_mesh"), await layer("bridges")];
  const middle = new THREE.Vector3(Infinity, 0, 0);
  const { placed, crowds } = await objects(manifest, renderer, middle);
  const [sun, sky] = lights();
  const scene = new THREE.Scene().add(sun, sun.target, sky);
  for (const own of [...tiles, ...water, ...bridges, ...placed, ...crowds]) scene.add(own);
  let isStale = true;
  const redraw = () => void (isStale = true);
  const viewer = new Viewer(renderer.domElement, [...tiles, ...water, ...bridges], manifest.size, redraw);
  Object.assign(scene, { background: SKY, fog: new THREE.FogExp2(SKY, 0.25 / Math.max(viewer.width, 3000)) });
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.3;
  Object.assign(sun.shadow.camera, { left: -NEAR_M, right: NEAR_M, top: NEAR_M, bottom: -NEAR_M, far: 4 * NEAR_M });
  const resize = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    redraw();
  };
  addEventListener("resize", resize);
  resize();
  let last = 0;
  renderer.setAnimationLoop((now) => {
    viewer.step(Math.min(now - last, 200) / 1000);
    last = now;
    if (!isStale) return;
    isStale = false;
    viewer.fit();
    if (viewer.camera.position.distanceTo(middle) > 10) {
      sun.target.position.copy(middle.copy(viewer.camera.position));
      sun.position.copy(middle).addScaledVector(SUN, 2 * NEAR_M);
      for (const crowd of crowds) crowd.gather(middle);
    }
    renderer.render(scene, viewer.camera);
  });
  Object.assign(window, { landbrush: { scene, viewer, redraw, paths: await paths(manifest) } });
  dispatchEvent(new Event("landbrush"));
}

main().catch((error) => (words.textContent = error.message));
