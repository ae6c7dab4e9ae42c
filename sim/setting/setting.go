// Package setting checks values that a person typed. Its errors carry the key of the wrong value, so
// that a caller can point at the line of a file or at the flag that set it.
package setting

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Error says what is wrong with one setting.
type Error struct {
	Key     string // dotted path, as in a file; list items count from 1: "heads.2.address"
	Problem string // what is wrong and what is accepted
}

func (e *Error) Error() string { return e.Key + ": " + e.Problem }

// Errorf returns an [Error] for key.
func Errorf(key, format string, args ...any) error {
	return &Error{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// In returns the first of errs that is not nil, with section put before its key.
func In(section string, errs ...error) error {
	for _, err := range errs {
		if inner, ok := errors.AsType[*Error](err); ok {
			return &Error{Key: section + "." + inner.Key, Problem: inner.Problem}
		}
		if err != nil {
			return &Error{Key: section, Problem: err.Error()}
		}
	}
	return nil
}

// Each checks every item of the list at key, and that it has no more than limit of them.
func Each[T any](key string, items []T, limit int, check func(T) error) error {
	if len(items) > limit {
		return Errorf(key, "has %d entries; the limit is %d", len(items), limit)
	}
	for i, item := range items {
		if err := check(item); err != nil {
			return In(key+"."+strconv.Itoa(i+1), err)
		}
	}
	return nil
}

// Range is the accepted span of a number. One value serves validation and the control that edits it.
type Range struct {
	Min, Max float64
	Unit     string
}

// String returns the range as it reads in a message: "30 to 120°".
func (r Range) String() string {
	return Format(r.Min) + " to " + r.Label(Format(r.Max))
}

// Label puts the unit after a number.
func (r Range) Label(number string) string {
	if r.Unit == "" || strings.HasPrefix(r.Unit, "°") {
		return number + r.Unit
	}
	return number + " " + r.Unit
}

// Contains reports whether v is in the range. NaN never is.
func (r Range) Contains(v float64) bool { return r.Min <= v && v <= r.Max }

// Check returns an [Error] for key unless every value is in the range.
func (r Range) Check(key string, values ...float64) error {
	for _, v := range values {
		if !r.Contains(v) {
			return Errorf(key, "%s is out of range; use %s", Format(v), r)
		}
	}
	return nil
}

// OneOf returns an [Error] for key unless value is among the choices.
func OneOf[T ~string](key string, value T, choices []T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return Errorf(key, "%q is not known; use one of %s", value, strings.Join(names, ", "))
}

// CheckName returns an [Error] for key unless name is one line of at most 63 bytes, which is what
// the lighting protocols carry.
func CheckName(key, name string) error {
	const longest = 63
	if len(name) > longest {
		return Errorf(key, "is %d bytes long; the limit is %d", len(name), longest)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return Errorf(key, "must be one line of plain text")
	}
	return nil
}

// Format writes v with up to nine significant digits.
func Format(v float64) string { return strconv.FormatFloat(v+0, 'g', 9, 64) }

// ParseNumber reads a finite decimal number, written with a decimal point or a decimal comma.
func ParseNumber(text string) (float64, error) {
	text = strings.TrimSpace(text)
	plain := strings.ReplaceAll(strings.Replace(text, ",", ".", 1), "\u2212", "-")
	v, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) || strings.ContainsAny(plain, "xX_") {
		return 0, fmt.Errorf("%.40q is not a number", text)
	}
	return v, nil
}
