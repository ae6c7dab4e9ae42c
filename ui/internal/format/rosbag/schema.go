package rosbag

import (
	"slices"
	"strings"
)

// fields are those of the message types that are used, and of the types within them.
var fields = map[string][]string{
	"builtin_interfaces/Time":           {"int32 sec", "uint32 nanosec"},
	"std_msgs/Header":                   {"builtin_interfaces/Time stamp", "string frame_id"},
	"geometry_msgs/Vector3":             {"float64 x", "float64 y", "float64 z"},
	"geometry_msgs/Point":               {"float64 x", "float64 y", "float64 z"},
	"geometry_msgs/Quaternion":          {"float64 x", "float64 y", "float64 z", "float64 w"},
	"geometry_msgs/Pose":                {"geometry_msgs/Point position", "geometry_msgs/Quaternion orientation"},
	"geometry_msgs/PoseWithCovariance":  {"geometry_msgs/Pose pose", "float64[36] covariance"},
	"geometry_msgs/Twist":               {"geometry_msgs/Vector3 linear", "geometry_msgs/Vector3 angular"},
	"geometry_msgs/TwistWithCovariance": {"geometry_msgs/Twist twist", "float64[36] covariance"},
	"geometry_msgs/Transform": {
		"geometry_msgs/Vector3 translation", "geometry_msgs/Quaternion rotation",
	},
	"geometry_msgs/TransformStamped": {
		"std_msgs/Header header", "string child_frame_id", "geometry_msgs/Transform transform",
	},
	"tf2_msgs/TFMessage": {"geometry_msgs/TransformStamped[] transforms"},
	"nav_msgs/Odometry": {
		"std_msgs/Header header", "string child_frame_id", "geometry_msgs/PoseWithCovariance pose",
		"geometry_msgs/TwistWithCovariance twist",
	},
	"sensor_msgs/Imu": {
		"std_msgs/Header header", "geometry_msgs/Quaternion orientation", "float64[9] orientation_covariance",
		"geometry_msgs/Vector3 angular_velocity", "float64[9] angular_velocity_covariance",
		"geometry_msgs/Vector3 linear_acceleration", "float64[9] linear_acceleration_covariance",
	},
	"sensor_msgs/NavSatStatus": {"int8 status", "uint16 service"},
	"sensor_msgs/NavSatFix": {
		"std_msgs/Header header", "sensor_msgs/NavSatStatus status", "float64 latitude", "float64 longitude",
		"float64 altitude", "float64[9] position_covariance", "uint8 position_covariance_type",
	},
	"sensor_msgs/Image": {
		"std_msgs/Header header", "uint32 height", "uint32 width", "string encoding", "uint8 is_bigendian",
		"uint32 step", "uint8[] data",
	},
	"sensor_msgs/RegionOfInterest": {
		"uint32 x_offset", "uint32 y_offset", "uint32 height", "uint32 width", "bool do_rectify",
	},
	"sensor_msgs/CameraInfo": {
		"std_msgs/Header header", "uint32 height", "uint32 width", "string distortion_model", "float64[] d",
		"float64[9] k", "float64[9] r", "float64[12] p", "uint32 binning_x", "uint32 binning_y",
		"sensor_msgs/RegionOfInterest roi",
	},
	"sensor_msgs/PointField": {"string name", "uint32 offset", "uint8 datatype", "uint32 count"},
	"sensor_msgs/PointCloud2": {
		"std_msgs/Header header", "uint32 height", "uint32 width", "sensor_msgs/PointField[] fields",
		"bool is_bigendian", "uint32 point_step", "uint32 row_step", "uint8[] data", "bool is_dense",
	},
}

// definition returns the text of a type, followed by that of each type within it.
func definition(kind string) string {
	var text strings.Builder
	for i, kinds := 0, []string{kind}; i < len(kinds); i++ {
		if i > 0 {
			text.WriteString(strings.Repeat("=", 80) + "\nMSG: " + kinds[i] + "\n")
		}
		for _, field := range fields[kinds[i]] {
			text.WriteString(field + "\n")
			inner := strings.TrimSuffix(strings.Fields(field)[0], "[]")
			if fields[inner] != nil && !slices.Contains(kinds, inner) {
				kinds = append(kinds, inner)
			}
		}
	}
	return text.String()
}
