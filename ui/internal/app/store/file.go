package store

import "drone-sim/sim/files"

const version = 1 // of every [File]

// File is a TOML file of the folder that holds one value.
type File[T interface{ Validate() error }] struct {
	Name, Title string
}

// Load returns the value, or else the zero value and false.
func (f File[T]) Load(s *Store) (value T, found bool) {
	found = s.read(f.Name, func(path string) error {
		text, err := files.ReadText(path, files.TOMLLimit)
		if err != nil {
			return err
		}
		if err := files.DecodeTOML(text, version, &value); err != nil {
			return err
		}
		return text.Locate(value.Validate())
	})
	if !found {
		return *new(T), false
	}
	return value, true
}

// Keep writes a value soon. The value must not change afterwards.
func (f File[T]) Keep(s *Store, value T) {
	path := s.Path(f.Name)
	s.later(path, change{do: func() error {
		content, err := files.EncodeTOML(f.Title, version, value)
		if err != nil {
			return err
		}
		return write(path, content)
	}})
}
