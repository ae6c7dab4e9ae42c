package camera

// These types are the JSON of a glTF file, as we write it.

// pointerExtension lets an animation change any number in the file, such as a camera's field of view.
const pointerExtension = "KHR_animation_pointer"

type outDocument struct {
	Asset          outAsset      `json:"asset"`
	ExtensionsUsed []string      `json:"extensionsUsed,omitempty"`
	Scene          int           `json:"scene"`
	Scenes         [1]outScene   `json:"scenes"`
	Nodes          []outNode     `json:"nodes"`
	Cameras        [1]outCamera  `json:"cameras"`
	Animations     [1]outClip    `json:"animations"`
	Meshes         []outMesh     `json:"meshes,omitempty"`
	Materials      []outMaterial `json:"materials,omitempty"`
	Accessors      []outAccessor `json:"accessors"`
	BufferViews    []outView     `json:"bufferViews"`
	Buffers        [1]outBuffer  `json:"buffers"`
}

type outAsset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type outScene struct {
	Name  string `json:"name"`
	Nodes []int  `json:"nodes"`
}

type outNode struct {
	Name        string     `json:"name"`
	Children    []int      `json:"children,omitempty"`
	Camera      *int       `json:"camera,omitempty"`
	Mesh        *int       `json:"mesh,omitempty"`
	Translation []float32  `json:"translation,omitempty"`
	Rotation    []float32  `json:"rotation,omitempty"`
	Scale       []float32  `json:"scale,omitempty"`
	Extras      *outExtras `json:"extras,omitempty"`
}

// outExtras are facts that glTF has no place for. Blender shows them as the camera's custom properties.
type outExtras struct {
	FrameRate  float64 `json:"frame_rate"`
	FirstFrame int     `json:"first_frame"`
	LastFrame  int     `json:"last_frame"`
	Shots      []Shot  `json:"shots,omitempty"`
}

type outCamera struct {
	Name        string         `json:"name"`
	Type        string         `json:"type"`
	Perspective outPerspective `json:"perspective"`
}

type outPerspective struct {
	AspectRatio float64 `json:"aspectRatio"`
	YFOV        float64 `json:"yfov"`
	ZNear       float64 `json:"znear"`
	ZFar        float64 `json:"zfar"`
}

type outClip struct {
	Name     string       `json:"name"`
	Channels []outChannel `json:"channels"`
	Samplers []outSampler `json:"samplers"`
}

type outChannel struct {
	Sampler int       `json:"sampler"`
	Target  outTarget `json:"target"`
}

type outTarget struct {
	Node       *int                  `json:"node,omitempty"`
	Path       string                `json:"path"`
	Extensions map[string]outPointer `json:"extensions,omitempty"`
}

type outPointer struct {
	Pointer string `json:"pointer"`
}

type outSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation"`
}

type outMesh struct {
	Name       string          `json:"name"`
	Primitives [1]outPrimitive `json:"primitives"`
}

type outPrimitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

type outMaterial struct {
	Name        string `json:"name"`
	DoubleSided bool   `json:"doubleSided"`
	PBR         outPBR `json:"pbrMetallicRoughness"`
}

type outPBR struct {
	Colour   [4]float64 `json:"baseColorFactor"`
	Metallic float64    `json:"metallicFactor"`
}

// outAccessor has its bounds in 64 bits, since they must equal the buffer's numbers exactly.
type outAccessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
}

type outView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitempty"`
}

type outBuffer struct {
	ByteLength int    `json:"byteLength"`
	URI        string `json:"uri,omitempty"`
}
