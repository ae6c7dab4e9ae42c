package show

import "reflect"

// Equal reports whether two shows, or two parts of a show, are the same.
func Equal[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

// With returns s with each value that differs between before and after. It carries an edit over to the
// stored settings without also storing what a flag has overridden.
func (s Show) With(before, after Show) Show {
	merge(reflect.ValueOf(&s).Elem(), reflect.ValueOf(before), reflect.ValueOf(after))
	if !Equal(before.Output.Profile, after.Output.Profile) { // a profile is one value
		s.Output.ProfileName, s.Output.Profile = after.Output.ProfileName, after.Output.Profile
	}
	return s
}

func merge(into, before, after reflect.Value) {
	if into.Kind() == reflect.Struct {
		for i := range into.NumField() {
			merge(into.Field(i), before.Field(i), after.Field(i))
		}
	} else if !reflect.DeepEqual(before.Interface(), after.Interface()) {
		into.Set(after)
	}
}
