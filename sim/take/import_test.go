package take

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
)

const tables = "../../testdata/tables/"

// told returns a table's take, and its notice.
func told(t *testing.T, content string) (*Take, string) {
	t.Helper()
	var reader tableReader
	tracks, err := reader.read(files.Text{Path: "a.csv", Content: content})
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return &Take{tracks: tracks}, reader.notice("a.csv")
}

// summary gives a take's length, and each drone's name, place and yaw at its end.
func summary(take *Take) string {
	start, end := take.Span()
	text := fmt.Sprintf("%g to %.4g s", start, end)
	for drone, cursor := range take.Cursors() {
		p := cursor.At(end)
		text += fmt.Sprintf("; %s at %v yaw %.3f", take.Name(drone), geom.XYZOf(p.Position).Round(3), p.Camera.Heading())
	}
	return text
}

func TestTheSampleTablesReadAsTheyWereMeant(t *testing.T) {
	for name, want := range map[string]string{
		"epoch.csv":      "0 to 2.5 s; Drone 1 at [1 2 1] yaw 1.571",
		"quaternion.csv": "0 to 1 s; Drone 1 at [0 0 2] yaw 0.524",
		"id.csv":         "0 to 2 s; Drone 1 at [-3 4 2] yaw 1.571; Drone 2 at [3 4 2] yaw 1.571",
		"pose-file.txt":  "10 to 12 s; Drone 1 at [2 0 1] yaw 0.000",
		"hash-name.csv":  "0 to 1 s; #1 at [1 0 4] yaw 1.571; Lead at [3 0 4] yaw 1.571",
		"long-name.csv":  "0 to 0 s; Камера над сценой слева от барабан at [0 0 4] yaw 1.571",
	} {
		take, _, err := Open(tables + name)
		check(err)
		if got := summary(take); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if _, _, err := Open(tables + "thousands.csv"); err == nil || !strings.Contains(err.Error(), `:2: z: "4,000" may be 4000 or 4;`) {
		t.Errorf("thousands: got %v", err)
	}
}

func TestFlightLogsReadAlikeAndSayWhatWasLeftOut(t *testing.T) {
	const want = "0 to 2 s; Drone 1 at [3 1 4] yaw 1.571"
	const euroc = "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z [], b_w_RS_S_x [rad s^-1]\n"
	for content, notice := range map[string]string{
		"t,px,py,pz\n0,0,0,0\n2,3,1,4":                                                 "",
		"t x\ty  z\n0 0 0 0\n 2\t3  1 4 ":                                              "",
		"time,x,y,z\n1700000000000,0,0,0\n1700000002000,3,1,4":                         "Unix milliseconds",
		"time,x,y,z\n1700000000000000,0,0,0\n1700000002000000,3,1,4":                   "Unix microseconds",
		"t [us],x,y,z\n5e11,0,0,0\n500002000000,3,1,4":                                 "count from the earliest",
		"# my run: t x y z qx qy qz qw\n1.7e9 0 0 0 0 0 0 1\n1700000002 3 1 4 0 0 1 1": "read as a TUM trajectory",
		euroc + "14e17,0,0,0,1,0,0,0,9\n1400000002000000000,3,1,4,1,0,0,1,9":           `nanoseconds, and count from the earliest. These columns are not used: "b_w_RS_S_x [rad s^-1]".`,
		"id,t,x,y,z\n1,0,0,0,0\n2,2,3,1,4":                                             `not used: "id".`,
		"id,drone,t,x,y,z\n7,1,0,0,0,0\n7,1,1,0,0,0\n8,1,2,3,1,4":                      `not used: "id".`,
		",t_ns,timestamp,t,px,x,y,z\n0,9,noon,0,9,0,0,0\n1,9,noon,2,9,3,1,4":           `not used: "column 1", "t_ns", "timestamp", "px".`,
		"t,x,y,z,yaw,qw,qx,qy,qz\n0,0,0,0,0,,,,\n2,3,1,4,1.571,1,0,0,0":                `not used: "qw", "qx", "qy", "qz".`,
		"t,x,y,z,qz\n0,0,0,0,1\n2,3,1,4,1":                                             `not used: "qz".`,
		"# t,z,y,x\nA plot of t x y z\nt,x,y,z\n0,0,0,0\n#1,9,9,9\n2,3,1,4\n###":       "",
	} {
		take, said := told(t, content)
		if got := summary(take); got != want || !strings.Contains(said, notice) || notice == "" && said != "" {
			t.Errorf("%q: got %s, with the notice %q", content, got, said)
		}
	}
}

func TestUnixTimesCountFromTheEarliestOfAllDrones(t *testing.T) {
	take, _ := told(t, "id,t,x,y,z\na,1700000005,0,0,0\na,1700000006,0,0,0\nb,1700000001,0,0,0")
	if first := take.path(0)[0].Time; first != 4 {
		t.Errorf("the first drone begins at %v s", first)
	}
}

func TestIDsAtOneTimeAreDrones(t *testing.T) {
	if take, _ := told(t, "id,t,x,y,z\n1,0,0,0,1\n2,0,2,0,1"); take.Drones() != 2 {
		t.Error(summary(take))
	}
}

func TestAnAngleGoesTheShortWayUnlessItsStepIsAWholeTurn(t *testing.T) {
	for _, c := range []struct {
		heading, from, to string
		seconds, degrees  float64
	}{
		{"yaw [deg]", "0", "360", 4, 360},
		{"yaw [deg]", "180", "-180", 4, -360},
		{"camera_yaw [deg]", "10", "-800", 4, -810},
		{"yaw", "0", "6.283185", 4, 360},
		{"yaw [deg]", "350", "10", 4, 20},
		{"yaw [deg]", "0", "359", 4, -1},
		{"yaw [deg]", "360", "0", 0.02, 0},
		{"yaw", "3.141592654", "-3.141592654", 4, 0},
	} {
		take, _ := told(t, fmt.Sprintf("t,x,y,z,%s\n0,0,0,4,%s\n%v,8,0,4,%s", c.heading, c.from, c.seconds, c.to))
		var table bytes.Buffer
		check(take.WriteCSV(&table, 4, ignore))
		again, notice := told(t, table.String())
		for _, take := range []*Take{take, again} {
			cursor := take.Cursors()[0]
			for share := 0.0; share <= 1; share += 1.0 / 64 {
				want := take.path(0)[0].Camera.Heading() + geom.Radians(c.degrees)*share
				p := cursor.At(share * c.seconds)
				if math.Abs(geom.WrapAngle(p.Camera.Heading()-want)) > 1e-4 || math.Abs(p.Position.X-8*share) > 1e-3 || notice != "" {
					t.Fatalf("%v: at %v of the way %+v, notice %q", c, share, p, notice)
				}
			}
		}
	}
}

func pieces(rows ...string) string {
	var names []string
	for _, column := range polynomialColumns() {
		names = append(names, column.Name)
	}
	for i, row := range rows {
		rows[i] += strings.Repeat(",0", len(names)-1-strings.Count(row, ","))
	}
	return strings.Join(names, ",") + ",\n" + strings.Join(rows, "\n")
}

func TestPolynomialPiecesFollowEachOther(t *testing.T) {
	take, _ := told(t, pieces("2,1,0,0.5", "1,3,2,0,0,0,0,0,1,7"))
	cursor := take.Cursors()[0]
	p := cursor.At(1)
	if got := summary(take); p.Position != (r3.Vec{X: 1.5}) || p.Velocity.X != 1 || got != "0 to 3 s; Drone 1 at [6 7 0] yaw 0.000" {
		t.Errorf("%s, by way of %+v", got, p)
	}
}

func TestALogThatCannotPlaySaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		"1 0 0 0 0 1 0 0 0 0 1 0":                     "KITTI's poses, which have no times",
		"1 2 3 4 5 6 7 8":                             "no header row",
		"t,x,y,z\n9e6,0,0,0":                          `name the column "t [ms]"`,
		"t,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0":        "file:2: the quaternion is zero",
		"t,x,y,z,yaw [rad]\n0,0,0,0,0\n9,0,0,0,1e6":   "file:3: its turns or curves need more than the limit",
		"t,x,y,z,name\n0,0,0,0,B\xfchne":              "file:2: this is not UTF-8",
		pieces("1e5"):                                 "file:2: its turns or curves need more than the limit",
		pieces("1,1e300"):                             "file:2: the piece goes farther",
		"t x y z roll\n0 0 0 0 0\n1 0 0 0":            "file:3: has 4 values under 5 headings",
		"drone,t,x,y,z\n1,0,0,0,0\n#REF!,1,0,0,0\n":   "file:3: #REF! is a spreadsheet's error",
		"t;x;y;z\n0;0;0;0\n#ЗНАЧ!;1;1;1\n":            `file:3: t: "#ЗНАЧ!" is not a number`,
		"t,x,y,z\n0,0,0,0\n########,1,1,1\n2,0,0,0\n": `file:3: t: "########" is not a number`,
	} {
		if _, err := reopened(t, []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestANameThatIsCutIsToldOfAndItsDronesStayApart(t *testing.T) {
	long := strings.Repeat("é", 40)
	take, notice := told(t, "t,x,y,z,name\n0,0,0,0,"+long+"1\n0,1,0,0,"+long+"2\n0,2,0,0,\"Left\nwing\"")
	if take.Drones() != 3 || take.Name(1) != long[:62] || take.Name(2) != "Left wing" || !strings.Contains(notice, "cut to the 63 bytes") {
		t.Errorf("%s; notice %q", summary(take), notice)
	}
}

func TestRowsThatMayBelongToAnotherDroneAreToldOf(t *testing.T) {
	for rows, want := range map[string]string{
		"Lead,0,0,0,0\nlead.,1,1,0,0":                `look alike, but are read as different drones: "Lead", "lead."`,
		"Zo\u00eb,0,0,0,0\nZoe\u0308,1,1,0,0":        "look alike",
		"A,0,1,0,0\nA,1,1,0,0\nTotal,1,2,0,0":        `only one row, and stand still: "Total"`,
		",0,1,0,0\n,0,5,0,0\n,1,1,1,0\n,1,5,1,0":     "add a column named drone",
		"A,0,1,0,0\nA,1,1,0,0\nA,1,5,0,0\nA,2,5,0,0": "",
	} {
		if _, notice := told(t, "drone,t,x,y,z\n"+rows); !strings.Contains(notice, want) || want == "" && notice != "" {
			t.Errorf("%q: the notice is %q", rows, notice)
		}
	}
}
