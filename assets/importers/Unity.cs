// Builds every Landbrush export in this project in the open scene: Tools > Landbrush > Import landscapes.
// Choose it again after each export. It replaces what it made before, and keeps what you added or swapped.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Xml.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Landbrush
{
    public sealed class Importer
    {
        const string Ending = "_manifest.xml";

        readonly string folder, stem, assets;
        readonly XElement manifest;
        readonly Record before, now = new Record();
        readonly HashSet<string> labels = new HashSet<string>();

        [MenuItem("Tools/Landbrush/Import landscapes")]
        public static void ImportAll()
        {
            AssetDatabase.Refresh();
            foreach (var path in Directory.GetFiles("Assets", "*" + Ending, SearchOption.AllDirectories).OrderBy(path => path))
            {
                try
                {
                    var manifest = XDocument.Load(path).Root;
                    if (manifest.Name == "landbrushmanifest" && Text(manifest, "preset") == "unity")
                        new Importer(path.Replace('\\', '/'), manifest).Run();
                }
                catch (Exception error) when (error is IOException || error is System.Xml.XmlException)
                {
                    Debug.LogError($"Landbrush could not import {path}: {error.Message}");
                }
            }
            AssetDatabase.SaveAssets();
            EditorSceneManager.MarkSceneDirty(SceneManager.GetActiveScene());
        }

        Importer(string path, XElement manifest)
        {
            this.manifest = manifest;
            folder = path.Substring(0, path.LastIndexOf('/'));
            stem = path.Substring(folder.Length + 1, path.Length - folder.Length - 1 - Ending.Length);
            assets = $"{folder}/{stem}_assets";
            var record = $"{assets}/record.json";
            before = File.Exists(record) ? JsonUtility.FromJson<Record>(File.ReadAllText(record)) : new Record();
            now.assets = before.assets;
        }

        static string Text(XElement entry, string name) => (string)entry.Attribute(name) ?? "";

        static float Number(string text) => text == "" ? 0 : float.Parse(text, CultureInfo.InvariantCulture);

        static float Number(XElement entry, string name) => Number(Text(entry, name));

        static string Label(string word, XElement entry) => $"{word} {Text(entry, "tile")}".Trim();

        string PathOf(XElement entry) => $"{folder}/{Text(entry, "name")}";

        // Where the assets that are made from a file go, less their extension.
        string Target(XElement entry) => $"{assets}/{Path.GetFileNameWithoutExtension(Text(entry, "name"))}";

        // The files of a layer: all, or those of the same tile as `beside`.
        List<XElement> Files(string layer, XElement beside = null) => manifest.Elements("file")
            .Where(entry => Text(entry, "layer") == layer && (beside == null || Text(entry, "tile") == Text(beside, "tile"))).ToList();

        // It goes by the whole path, since a copy that the user makes lies in the same folder.
        bool IsReplaceable(Object asset) => asset == null || now.assets.Contains(AssetDatabase.GetAssetPath(asset));

        T Ours<T>(T asset) where T : Object
        {
            if (!IsReplaceable(asset))
                now.assets.Add(AssetDatabase.GetAssetPath(asset));
            return asset;
        }

        void Run()
        {
            var missing = manifest.Elements("file").Where(entry => Text(entry, "layer") != "importer").Select(PathOf).FirstOrDefault(path => !File.Exists(path));
            if (missing != null)
                throw new FileNotFoundException($"{missing} is missing. Export again, with every tile.");
            if (!AssetDatabase.IsValidFolder(assets))
                AssetDatabase.CreateFolder(folder, stem + "_assets");
            var root = (SceneManager.GetActiveScene().GetRootGameObjects().FirstOrDefault(own => own.name == stem) ?? new GameObject(stem)).transform;
            var layers = Files("material_albedo").Select(Layer).Select(Ours).ToList();
            var prefabs = Files("model").Select(entry => Models.Prefab(PathOf(entry), Target(entry))).Select(Ours).ToList();
            var forms = Enumerable.Range(0, prefabs.Count).ToLookup(index => Text(Files("model")[index], "object"));
            var placed = Node(root, "Objects");
            foreach (var tile in Files("height"))
            {
                var terrain = Land(Node(root, Label("Terrain", tile)), tile, layers);
                var trees = new List<TreeInstance>();
                foreach (var entry in Files("scatter", tile))
                    trees = Objects(entry, terrain, placed, forms, prefabs);
                Plant(terrain.terrainData, Label("trees", tile), prefabs, trees);
            }
            var water = Ours(Models.Material($"{assets}/Water.mat", new Color(0.13f, 0.33f, 0.42f), 0.9f));
            foreach (var entry in Files("water_mesh"))
                Surface(root, Label("Water", entry), entry, water);
            foreach (var entry in Files("bridges"))
                Surface(root, Label("Bridges", entry), entry, Ours(Models.Material($"{assets}/Stone.mat", new Color(0.63f, 0.61f, 0.58f), 0)));
            Paths(Node(root, "Paths"));
            RemoveStale(root);
            if (Camera.main != null)
                Camera.main.farClipPlane = Mathf.Max(Camera.main.farClipPlane, 2 * Number(manifest, "worldwidth"));
            File.WriteAllText($"{assets}/record.json", JsonUtility.ToJson(now));
        }

        // The child of this name, or a new one. A name that this import has used already gets a number.
        Transform Node(Transform parent, string name)
        {
            var label = name;
            for (var number = 2; !labels.Add($"{parent.name}/{label}"); number++)
                label = $"{name} {number}";
            now.nodes.Add($"{parent.name}/{label}");
            var node = parent.Cast<Transform>().FirstOrDefault(child => child.name == label);
            if (node == null)
            {
                node = new GameObject(label).transform;
                node.SetParent(parent, false);
            }
            return node;
        }

        void RemoveStale(Transform root)
        {
            var stale = new HashSet<string>(before.nodes.Except(now.nodes));
            var children = root.Cast<Transform>().ToList();
            foreach (var node in children.SelectMany(group => group.Cast<Transform>()).Concat(children).ToList())
            {
                if (!stale.Contains($"{node.parent.name}/{node.name}"))
                    continue;
                foreach (var child in node.Cast<Transform>().ToList())
                {
                    var source = PrefabUtility.GetCorrespondingObjectFromSource(child.gameObject);
                    if (source == null || !IsReplaceable(source))
                        child.SetParent(root, true);
                }
                Object.DestroyImmediate(node.gameObject);
            }
        }

        static T Part<T>(Transform node) where T : Component
        {
            T part;
            return node.gameObject.TryGetComponent(out part) ? part : node.gameObject.AddComponent<T>();
        }

        TerrainLayer Layer(XElement albedo, int index)
        {
            var normal = PathOf(Files("material_normal")[index]);
            var importer = (TextureImporter)AssetImporter.GetAtPath(normal);
            if (importer.textureType != TextureImporterType.NormalMap)
            {
                importer.textureType = TextureImporterType.NormalMap;
                importer.SaveAndReimport();
            }
            var layer = Models.Asset(Target(albedo) + ".terrainlayer", () => new TerrainLayer());
            if (layer.diffuseTexture == null || AssetDatabase.GetAssetPath(layer.diffuseTexture) == PathOf(albedo))
            {
                layer.diffuseTexture = AssetDatabase.LoadAssetAtPath<Texture2D>(PathOf(albedo));
                layer.normalMapTexture = AssetDatabase.LoadAssetAtPath<Texture2D>(normal);
                layer.tileSize = new Vector2(Number(albedo, "size"), Number(albedo, "size"));
            }
            return layer;
        }

        // Puts `ours` among a terrain's layers or trees, except in the places that the user has given to others.
        // Returns, for each place, the path of ours that it stands for, or "" if the user added it.
        List<string> Merge<T>(string name, List<T> present, List<T> ours) where T : Object
        {
            var keys = before.lists.FirstOrDefault(list => list.name == name)?.keys ?? new List<string>();
            // Removing one moves those after it, and then only their own paths tell.
            var hasMoved = keys.Count > present.Count;
            keys = present.Select((own, index) => own != null && IsReplaceable(own) ? AssetDatabase.GetAssetPath(own)
                : index < keys.Count && !hasMoved ? keys[index] : "").ToList();
            foreach (var own in ours)
            {
                var index = keys.IndexOf(AssetDatabase.GetAssetPath(own));
                if (index < 0)
                {
                    keys.Add(AssetDatabase.GetAssetPath(own));
                    present.Add(own);
                }
                else if (present[index] == null)
                    present[index] = own;
            }
            now.lists.Add(new Places { name = name, keys = keys });
            return keys;
        }

        Terrain Land(Transform node, XElement tile, List<TerrainLayer> layers)
        {
            var (side, step) = ((int)Number(tile, "width"), Number(tile, "metrespersample"));
            var (bytes, heights) = (File.ReadAllBytes(PathOf(tile)), new float[side, side]);
            for (var index = 0; index < side * side; index++)
                heights[index / side, index % side] = BitConverter.ToUInt16(bytes, 2 * index) / 65535f;
            var data = Models.Asset(Target(tile) + ".asset", () => new TerrainData());
            // Setting the resolution changes the size, so it comes first.
            data.heightmapResolution = side;
            data.size = new Vector3((side - 1) * step, Number(tile, "max") - Number(tile, "min"), (side - 1) * step);
            data.SetHeights(0, 0, heights);
            Paint(data, tile, layers);
            var south = (Number(tile, "row") + side - 1) * step;
            node.localPosition = new Vector3(Number(tile, "column") * step, Number(tile, "min"), Number(manifest, "worlddepth") - south);
            var terrain = Part<Terrain>(node);
            if (terrain.terrainData == null)
            {
                var pipeline = GraphicsSettings.currentRenderPipeline;
                terrain.materialTemplate = pipeline != null ? pipeline.defaultTerrainMaterial
                    : AssetDatabase.GetBuiltinExtraResource<Material>("Default-Terrain-Standard.mat");
                terrain.allowAutoConnect = terrain.drawInstanced = true;
                terrain.groupingID = stem.Aggregate(0, (sum, letter) => unchecked(31 * sum + letter));
            }
            terrain.terrainData = Part<TerrainCollider>(node).terrainData = data;
            return terrain;
        }

        // Layers that the user added keep their weights, and ours share the rest.
        void Paint(TerrainData data, XElement tile, List<TerrainLayer> ours)
        {
            var (layers, splats) = (data.terrainLayers.ToList(), Files("splat", tile));
            var (count, oldSide, side) = (layers.Count, data.alphamapResolution, (int)Number(splats[0], "width"));
            var old = data.GetAlphamaps(0, 0, oldSide, oldSide);
            var keys = Merge(Label("layers", tile), layers, ours);
            var (weights, rest) = (new float[side, side, layers.Count], Enumerable.Repeat(1f, side * side).ToArray());
            foreach (var layer in Enumerable.Range(0, count).Where(layer => keys[layer] == ""))
                for (var at = 0; at < rest.Length; at++)
                    rest[at] -= weights[at / side, at % side, layer] = old[at / side * oldSide / side, at % side * oldSide / side, layer];
            for (var first = 0; first < ours.Count; first += 4)
            {
                // Read from the file, so that no import setting can change a weight. Its rows start at the south, as a terrain's do.
                var splat = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
                splat.LoadImage(File.ReadAllBytes(PathOf(splats[first / 4])));
                var pixels = splat.GetPixels();
                Object.DestroyImmediate(splat);
                for (var index = first; index < Math.Min(first + 4, ours.Count); index++)
                {
                    var layer = keys.IndexOf(AssetDatabase.GetAssetPath(ours[index]));
                    for (var at = 0; at < pixels.Length; at++)
                        weights[at / side, at % side, layer] = rest[at] * pixels[at][index - first];
                }
            }
            data.terrainLayers = layers.ToArray();
            data.alphamapResolution = side;
            data.baseMapResolution = Math.Min(side, 2048);
            data.SetAlphamaps(0, 0, weights);
        }

        // Makes a node of each placed object, and returns the scattered ones, with their indices among `prefabs`.
        List<TreeInstance> Objects(XElement entry, Terrain terrain, Transform placed, ILookup<string, int> forms, List<GameObject> prefabs)
        {
            var (corner, size) = (terrain.transform.localPosition, terrain.terrainData.size);
            var (trees, index, count) = (new List<TreeInstance>(), 0, (int)Number(entry, "placed"));
            foreach (var fields in File.ReadLines(PathOf(entry)).Skip(1).Select(line => line.Split(',')))
            {
                var row = fields.Skip(fields.Length - 5).Select(field => Number(field)).ToArray();
                var name = string.Join(",", fields.Take(fields.Length - 5));
                if (name.StartsWith("\"", StringComparison.Ordinal))
                    name = name.Substring(1, name.Length - 2).Replace("\"\"", "\"");
                // A name that looks like a formula has an apostrophe before it.
                if (!forms.Contains(name))
                    name = name.Substring(1);
                // Unity turns clockwise from above.
                var degrees = 360 - row[3];
                if (index++ < count)
                {
                    var node = Node(placed, name);
                    if (node.childCount == 0)
                        PrefabUtility.InstantiatePrefab(prefabs[forms[name].First()], node);
                    node.localPosition = new Vector3(row[0], row[1], row[2]);
                    node.localRotation = Quaternion.Euler(0, degrees, 0);
                    node.localScale = new Vector3(row[4], row[4], row[4]);
                    continue;
                }
                trees.Add(new TreeInstance
                {
                    position = new Vector3((row[0] - corner.x) / size.x, (row[1] - corner.y) / size.y, (row[2] - corner.z) / size.z),
                    rotation = degrees * Mathf.Deg2Rad,
                    widthScale = row[4],
                    heightScale = row[4],
                    color = Color.white,
                    lightmapColor = Color.white,
                    prototypeIndex = forms[name].ElementAt(index % forms[name].Count()),
                });
            }
            return trees;
        }

        void Plant(TerrainData data, string name, List<GameObject> ours, List<TreeInstance> trees)
        {
            var prototypes = data.treePrototypes;
            var prefabs = prototypes.Select(prototype => prototype.prefab).ToList();
            var keys = Merge(name, prefabs, ours);
            var places = ours.Select(own => keys.IndexOf(AssetDatabase.GetAssetPath(own))).ToArray();
            var kept = data.treeInstances.Where(tree => keys[tree.prototypeIndex] == "").ToList();
            kept.AddRange(trees.Select(tree => { tree.prototypeIndex = places[tree.prototypeIndex]; return tree; }));
            data.treePrototypes = prefabs.Select((prefab, index) =>
                index < prototypes.Length && prototypes[index].prefab == prefab ? prototypes[index] : new TreePrototype { prefab = prefab }).ToArray();
            data.SetTreeInstances(kept.ToArray(), true);
            EditorUtility.SetDirty(data);
        }

        void Surface(Transform root, string label, XElement entry, Material material)
        {
            var mesh = AssetDatabase.LoadAssetAtPath<Mesh>(PathOf(entry));
            if (mesh == null)
                return;
            var node = Node(root, label);
            if (Part<MeshFilter>(node).sharedMesh == null)
                Part<MeshFilter>(node).sharedMesh = mesh;
            if (IsReplaceable(Part<MeshRenderer>(node).sharedMaterial))
                Part<MeshRenderer>(node).sharedMaterial = material;
            if (Text(entry, "layer") == "bridges")
                Part<MeshCollider>(node).sharedMesh = Part<MeshFilter>(node).sharedMesh;
        }

        // Splines need a package, so each path is a line that is switched off.
        void Paths(Transform parent)
        {
            foreach (var entry in Files("paths"))
            {
                // JsonUtility reads no array of arrays, so each point becomes an object.
                var json = System.Text.RegularExpressions.Regex.Replace(File.ReadAllText(PathOf(entry)), @"(""(?:[^""\\]|\\.)*"")|(?<=[\[,])\[([^\[\]{""]*)\]",
                    match => match.Groups[1].Success ? match.Value : $"{{\"values\":[{match.Groups[2].Value}]}}");
                foreach (var path in JsonUtility.FromJson<PathFile>(json).paths)
                {
                    var line = Part<LineRenderer>(Node(parent, path.name == "" ? path.kind : path.name));
                    if (line.useWorldSpace)
                        line.enabled = line.useWorldSpace = false;
                    line.widthMultiplier = path.points.Average(point => point.values[3]);
                    line.positionCount = path.points.Length;
                    line.SetPositions(path.points.Select(point => new Vector3(point.values[0], point.values[1], point.values[2])).ToArray());
                }
            }
        }
    }

    // Makes prefabs of the GLB files that Landbrush writes for Unity, which reads none without a package.
    static class Models
    {
        // A vertex is its position, normal, UV and colour.
        const int Stride = 11;

        public static T Asset<T>(string path, Func<T> make) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            if (asset == null)
                AssetDatabase.CreateAsset(asset = make(), path);
            EditorUtility.SetDirty(asset);
            return asset;
        }

        // Each pipeline has its own names for these, and ignores the others'.
        public static Material Material(string path, Color colour, float smoothness) => Asset(path, () =>
        {
            var pipeline = GraphicsSettings.currentRenderPipeline;
            var material = new Material(pipeline != null ? pipeline.defaultMaterial.shader : Shader.Find("Standard")) { color = colour, enableInstancing = true };
            material.SetFloat("_Glossiness", smoothness);
            material.SetFloat("_Smoothness", smoothness);
            return material;
        });

        static void CutOut(Material material)
        {
            foreach (var name in new[] { "_Mode", "_AlphaClip", "_AlphaCutoffEnable" })
                material.SetFloat(name, 1);
            material.EnableKeyword("_ALPHATEST_ON");
            material.SetOverrideTag("RenderType", "TransparentCutout");
            material.renderQueue = (int)RenderQueue.AlphaTest;
        }

        public static GameObject Prefab(string path, string target)
        {
            var bytes = File.ReadAllBytes(path);
            var length = BitConverter.ToInt32(bytes, 12);
            var glb = JsonUtility.FromJson<Glb>(Encoding.UTF8.GetString(bytes, 20, length));
            var (vertices, pieces, materials) = (new List<float[]>(), new List<int[]>(), new List<Material>());
            // Each part has a view of its vertices, one of its triangles and one of its picture.
            for (var part = 0; part < glb.materials.Length; part++)
            {
                var views = glb.bufferViews.Skip(3 * part).Take(3).Select(view => new ArraySegment<byte>(bytes, 28 + length + view.byteOffset, view.byteLength).ToArray()).ToArray();
                var (first, isFoliage, picture) = (vertices.Count, glb.materials[part].alphaMode == "MASK", $"{target}_{part}.png");
                vertices.AddRange(Enumerable.Range(0, views[0].Length / 4 / Stride).Select(vertex =>
                    Enumerable.Range(Stride * vertex, Stride).Select(at => BitConverter.ToSingle(views[0], 4 * at)).ToArray()));
                // Mirroring z turns each triangle over.
                var triangles = Enumerable.Range(0, views[1].Length / 12).Select(triangle =>
                    new[] { 0, 8, 4 }.Select(at => first + BitConverter.ToInt32(views[1], 12 * triangle + at)).ToArray());
                File.WriteAllBytes(picture, views[2]);
                AssetDatabase.ImportAsset(picture);
                // Unity's shaders ignore the colours of vertices, so each colour gets a material.
                Func<int[], int, float> shade = (triangle, channel) => Mathf.Sqrt(vertices[triangle[0]][8 + channel]);
                foreach (var piece in triangles.GroupBy(triangle => isFoliage ? "" : string.Concat(new[] { 0, 1, 2 }.Select(channel => (int)(5 * shade(triangle, channel))))))
                {
                    var material = Material($"{target}_{part}_{piece.Key}.mat", Color.white, 0.1f);
                    var mean = new[] { 0, 1, 2 }.Select(channel => piece.Average(triangle => shade(triangle, channel))).ToArray();
                    material.color = new Color(mean[0], mean[1], mean[2]);
                    material.mainTexture = AssetDatabase.LoadAssetAtPath<Texture2D>(picture);
                    if (isFoliage)
                        CutOut(material);
                    materials.Add(material);
                    pieces.Add(piece.SelectMany(triangle => triangle).ToArray());
                }
            }
            var mesh = Asset(target + ".asset", () => new Mesh());
            mesh.Clear();
            mesh.indexFormat = IndexFormat.UInt32;
            mesh.vertices = vertices.Select(own => new Vector3(own[0], own[1], -own[2])).ToArray();
            mesh.normals = vertices.Select(own => new Vector3(own[3], own[4], -own[5])).ToArray();
            mesh.uv = vertices.Select(own => new Vector2(own[6], 1 - own[7])).ToArray();
            mesh.subMeshCount = pieces.Count;
            for (var index = 0; index < pieces.Count; index++)
                mesh.SetTriangles(pieces[index], index);

            // An earlier prefab keeps what the user has added to it, such as a collider.
            var earlier = AssetDatabase.LoadAssetAtPath<GameObject>(target + ".prefab");
            MeshFilter filter;
            MeshRenderer renderer;
            if (earlier != null)
            {
                if (earlier.TryGetComponent(out filter) && filter.sharedMesh == mesh && earlier.TryGetComponent(out renderer))
                    renderer.sharedMaterials = materials.ToArray();
                return PrefabUtility.SavePrefabAsset(earlier);
            }
            var model = new GameObject("Model");
            model.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = model.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = materials.ToArray();
            // A terrain turns only those trees that have levels of detail.
            model.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.01f, new Renderer[] { renderer }) });
            var prefab = PrefabUtility.SaveAsPrefabAsset(model, target + ".prefab");
            Object.DestroyImmediate(model);
            return prefab;
        }
    }

    // What an import made, for the next one.
    [Serializable]
    public sealed class Record
    {
        public List<string> nodes = new List<string>();
        public List<string> assets = new List<string>();
        public List<Places> lists = new List<Places>();
    }

    [Serializable] public sealed class Places { public string name; public List<string> keys; }
    [Serializable] public sealed class PathFile { public PathLine[] paths; }
    [Serializable] public sealed class PathLine { public string name, kind; public bool closed; public PathPoint[] points; }
    [Serializable] public sealed class PathPoint { public float[] values; }
    [Serializable] public sealed class Glb { public GlbView[] bufferViews; public GlbMaterial[] materials; }
    [Serializable] public sealed class GlbView { public int byteOffset, byteLength; }
    [Serializable] public sealed class GlbMaterial { public string alphaMode; }
}
