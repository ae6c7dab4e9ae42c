package scene

// The parts of a figure, which are indices into its materials.
const (
	shirtPart = iota
	skinPart
	lipsPart
	hairPart
	trousersPart
	shoePart
	blackPart
	chromePart
	lacquerPart
	maplePart
	cartonPart
	phonePart
)

var (
	skins    = []Colour{{220, 168, 138}, {204, 150, 118}, {190, 134, 98}, {146, 96, 66}, {104, 68, 48}}
	hairs    = []Colour{{24, 20, 20}, {44, 30, 24}, {74, 48, 30}, {30, 24, 22}, {112, 80, 44}, {84, 44, 26}}
	trousers = []Colour{{44, 58, 88}, {34, 36, 42}, {58, 74, 104}, {62, 60, 56}}
	shoes    = []Colour{{28, 26, 26}, {70, 46, 30}, {205, 205, 200}}
	lacquers = []Colour{{190, 28, 24}, {24, 110, 170}, {200, 40, 60}}
)

// outfit returns the materials of a figure, which depend only on a number. The shirt has the colour of its body.
func outfit(number int) []Material {
	one := func(part int, of []Colour) Colour { return of[int((scatter(number, part, 1)+1)/2*float64(len(of)))] }
	skin := one(skinPart, skins)
	return []Material{
		shirtPart:    {Tinted: true},
		skinPart:     {Colour: skin, Gloss: 0.2},
		lipsPart:     {Colour: Colour{skin[0] / 4 * 3, skin[1] / 2, skin[2] / 2}},
		hairPart:     {Colour: one(hairPart, hairs), Gloss: 0.2},
		trousersPart: {Colour: one(trousersPart, trousers)},
		shoePart:     {Colour: one(shoePart, shoes), Gloss: 0.3},
		blackPart:    {Colour: Colour{26, 26, 28}, Gloss: 0.3},
		chromePart:   {Colour: Colour{210, 212, 216}, Gloss: 0.7},
		lacquerPart:  {Colour: one(lacquerPart, lacquers), Gloss: 0.6},
		maplePart:    {Colour: Colour{214, 170, 110}, Gloss: 0.3},
		cartonPart:   {Colour: Colour{176, 136, 90}},
		phonePart:    {Colour: Colour{150, 170, 255}, Glow: 1.6},
	}
}
