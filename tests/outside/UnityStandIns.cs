// Stand-ins for the part of Unity's documented API that the importer uses. They keep what they are given, and refuse some
// of what Unity would. Its own assemblies cannot be had without the editor.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Web.Script.Serialization;

namespace UnityEngine
{
    public class Object
    {
        public virtual string name { get; set; }

        public static void DestroyImmediate(Object target)
        {
            (target as GameObject)?.transform.SetParent(null, false);
            GameObject.All.Remove(target as GameObject);
        }
    }

    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public struct Quaternion { internal float yaw; public static Quaternion Euler(float x, float y, float z) => new Quaternion { yaw = y }; }
    public struct Color32 { public static implicit operator Color32(Color colour) => new Color32(); }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a = 1) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public static Color white => new Color(1, 1, 1);
        public float this[int index] => index == 0 ? r : index == 1 ? g : index == 2 ? b : a;
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)Math.PI / 180;
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Sqrt(float value) => (float)Math.Sqrt(value);
    }

    public static class Debug { public static void LogError(object message) { throw new InvalidOperationException(message.ToString()); } }

    public static class JsonUtility
    {
        static readonly JavaScriptSerializer Serializer = new JavaScriptSerializer { MaxJsonLength = int.MaxValue };
        public static T FromJson<T>(string json) => Serializer.Deserialize<T>(json);
        public static string ToJson(object value) => Serializer.Serialize(value);
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();
        readonly List<Component> components = new List<Component>();
        internal GameObject source;
        public Transform transform { get; }

        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }
        public bool TryGetComponent<T>(out T component) => (component = components.OfType<T>().FirstOrDefault()) != null;

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
    }

    public sealed class Transform : Component, IEnumerable
    {
        readonly List<Transform> children = new List<Transform>();
        public Vector3 localPosition, localScale;
        public Quaternion localRotation;
        public Transform parent { get; private set; }
        public int childCount => children.Count;
        public IEnumerator GetEnumerator() => children.GetEnumerator();

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            this.parent?.children.Remove(this);
            (this.parent = parent)?.children.Add(this);
        }
    }

    public sealed class Camera : Component { public static Camera main => null; public float farClipPlane; }
    public class Renderer : Component { public bool enabled = true; public Material sharedMaterial; public Material[] sharedMaterials; }
    public sealed class MeshRenderer : Renderer { }
    public sealed class MeshFilter : Component { public Mesh sharedMesh; }
    public sealed class MeshCollider : Component { public Mesh sharedMesh; }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public sealed class LODGroup : Component { public void SetLODs(LOD[] lods) { } }
    public sealed class Shader : Object { public static Shader Find(string name) => new Shader(); }
    public class Texture : Object { }
    public enum TextureFormat { RGBA32 }

    public sealed class LineRenderer : Renderer
    {
        public bool useWorldSpace = true;
        public float widthMultiplier;
        public int positionCount;
        public void SetPositions(Vector3[] positions) { Check.That(positions.Length == positionCount, "the count of positions"); }
    }

    public sealed class Material : Object
    {
        public Shader shader;
        public Color color;
        public Texture mainTexture;
        public bool enableInstancing;
        public int renderQueue;
        public Material(Shader shader) { this.shader = shader; }
        public void SetFloat(string name, float value) { }
        public void EnableKeyword(string keyword) { }
        public void SetOverrideTag(string tag, string val) { }
    }

    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat;
        public Vector3[] vertices, normals;
        public Vector2[] uv;
        public int subMeshCount;
        public void Clear() { vertices = null; }
        public void SetTriangles(int[] triangles, int submesh) { Check.That(submesh < subMeshCount && triangles.Max() < vertices.Length, "a triangle"); }
    }

    public sealed class Texture2D : Texture
    {
        internal Color[] pixels;
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { }
        public Color[] GetPixels() => pixels;
    }

    public static class ImageConversion
    {
        // For a PNG of 8-bit RGBA. A texture's rows start at the bottom.
        public static bool LoadImage(this Texture2D texture, byte[] data)
        {
            Func<int, int> word = at => System.Net.IPAddress.NetworkToHostOrder(BitConverter.ToInt32(data, at));
            var (packed, rows, width, height) = (new MemoryStream(), new MemoryStream(), word(16), word(20));
            for (var at = 8; at < data.Length; at += 12 + word(at))
                if (word(at + 4) == 0x49444154)
                    packed.Write(data, at + 8, word(at));
            packed.Position = 2;
            new DeflateStream(packed, CompressionMode.Decompress).CopyTo(rows);
            var (bytes, stride) = (rows.ToArray(), 4 * width + 1);
            texture.pixels = new Color[width * height];
            for (var at = 0; at < bytes.Length; at++)
            {
                int x = at % stride - 1, y = at / stride;
                if (x < 0)
                    continue;
                int left = x < 4 ? 0 : bytes[at - 4], up = y == 0 ? 0 : bytes[at - stride], corner = x < 4 || y == 0 ? 0 : bytes[at - stride - 4];
                int a = Math.Abs(up - corner), b = Math.Abs(left - corner), c = Math.Abs(left + up - 2 * corner);
                bytes[at] += (byte)new[] { 0, left, up, (left + up) / 2, a <= b && a <= c ? left : b <= c ? up : corner }[bytes[y * stride]];
                if (x % 4 == 3)
                    texture.pixels[(height - 1 - y) * width + x / 4] = new Color(bytes[at - 3] / 255f, bytes[at - 2] / 255f, bytes[at - 1] / 255f, bytes[at] / 255f);
            }
            return true;
        }
    }

    public sealed class TerrainLayer : Object { public Texture2D diffuseTexture, normalMapTexture; public Vector2 tileSize; }
    public sealed class TreePrototype { public GameObject prefab; }
    public sealed class TerrainCollider : Component { public TerrainData terrainData; }
    public sealed class Terrain : Component { public TerrainData terrainData; public Material materialTemplate; public bool allowAutoConnect, drawInstanced; public int groupingID; }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale, rotation; public Color32 color, lightmapColor; public int prototypeIndex; }

    public sealed class TerrainData : Object
    {
        internal float[,] heights;
        internal float[,,] weights = new float[512, 512, 0];
        public int heightmapResolution, alphamapResolution = 512, baseMapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers = { };
        public TreePrototype[] treePrototypes = { };
        public TreeInstance[] treeInstances = { };
        public float[,,] GetAlphamaps(int x, int y, int width, int height) => weights;

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            Check.That(heights.GetLength(0) == heightmapResolution && ((heightmapResolution - 1) & (heightmapResolution - 2)) == 0, "the heights' size");
            this.heights = heights;
        }

        public void SetAlphamaps(int x, int y, float[,,] map)
        {
            Check.That(map.GetLength(0) == alphamapResolution && map.GetLength(2) == terrainLayers.Length, "the weights' size");
            weights = map;
        }

        // It does not snap them, so that their own heights can be checked.
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap)
        {
            Check.That(instances.All(tree => treePrototypes[tree.prototypeIndex].prefab != null), "a tree's prefab");
            treeInstances = instances;
        }
    }

    static class Check
    {
        public static void That(bool holds, string what) { if (!holds) throw new ArgumentException($"Unity would refuse {what}"); }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum RenderQueue { AlphaTest = 2450 }
    public abstract class RenderPipelineAsset { public Material defaultMaterial => null; public Material defaultTerrainMaterial => null; }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline => null; }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public GameObject[] GetRootGameObjects() => GameObject.All.Where(own => own.transform.parent == null).ToArray(); }
    public static class SceneManager { public static Scene GetActiveScene() => new Scene(); }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager { public static bool MarkSceneDirty(UnityEngine.SceneManagement.Scene scene) => true; }
}

namespace UnityEditor
{
    using UnityEngine;

    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public static class EditorUtility { public static void SetDirty(Object target) { } }
    public enum TextureImporterType { Default, NormalMap }
    public class AssetImporter { public static AssetImporter GetAtPath(string path) => new TextureImporter(); public void SaveAndReimport() { } }
    public sealed class TextureImporter : AssetImporter { public TextureImporterType textureType; }

    public static class AssetDatabase
    {
        internal static readonly Dictionary<string, Object> All = new Dictionary<string, Object>();
        public static void SaveAssets() { }
        public static void Refresh() { Directory.GetFiles("Assets", "*", SearchOption.AllDirectories).ToList().ForEach(ImportAsset); }
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static string CreateFolder(string parentFolder, string newFolderName) => Directory.CreateDirectory($"{parentFolder}/{newFolderName}").Name;
        public static T GetBuiltinExtraResource<T>(string path) where T : Object => null;
        public static string GetAssetPath(Object assetObject) => All.FirstOrDefault(pair => pair.Value == assetObject).Key ?? "";
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => All.ContainsKey(assetPath) ? All[assetPath] as T : null;

        public static void CreateAsset(Object asset, string path)
        {
            Check.That(Directory.Exists(Path.GetDirectoryName(path)), "an asset in no folder");
            All.Add(path, asset);
        }

        // Unity mirrors a model's x.
        public static void ImportAsset(string path)
        {
            if (path.EndsWith(".png") && !All.ContainsKey(path))
                All[path] = new Texture2D(2, 2, TextureFormat.RGBA32, true, false);
            if (!path.EndsWith(".obj") || All.ContainsKey(path))
                return;
            var rows = File.ReadLines(path).Where(line => line.StartsWith("v ")).Select(line => line.Split().Skip(1).Select(word => float.Parse(word, CultureInfo.InvariantCulture)).ToArray());
            if (rows.Any())
                All[path] = new Mesh { vertices = rows.Select(row => new Vector3(-row[0], row[1], row[2])).ToArray() };
        }
    }

    public static class PrefabUtility
    {
        public static GameObject GetCorrespondingObjectFromSource(GameObject instance) => instance.source;

        public static Object InstantiatePrefab(Object asset, Transform parent)
        {
            var instance = new GameObject(asset.name) { source = (GameObject)asset };
            instance.transform.SetParent(parent, false);
            return instance;
        }

        public static GameObject SavePrefabAsset(GameObject asset) => asset;

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            AssetDatabase.CreateAsset(instanceRoot, assetPath);
            return instanceRoot;
        }
    }
}
