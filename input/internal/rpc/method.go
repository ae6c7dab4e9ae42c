package rpc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/vmihailenco/msgpack/v5"
)

// Methods are functions by their names. Each takes a context that ends with the client's connection, and then
// its arguments. It returns an error, after a result if it has one. Calls of one client begin in order; a result
// of the type [Later] is waited for while the next go on.
type Methods map[string]any

// Later gives a result that takes time.
type Later func() (any, error)

// Extra is a last argument that may be left out, and may be a text or a flag.
type Extra struct {
	Text        string
	Flag, Given bool
}

// DecodeMsgpack implements [msgpack.CustomDecoder].
func (e *Extra) DecodeMsgpack(d *msgpack.Decoder) error {
	value, err := d.DecodeInterfaceLoose()
	e.Text, _ = value.(string)
	e.Flag, _ = value.(bool)
	e.Given = true
	return err
}

// Partial is an argument in which NaN means that a value is left as it is. In any other it is refused.
type Partial interface{ AllowsNaN() }

// invoke calls a method, which is nil if there is none of that name.
func invoke(ctx context.Context, method any, name string, raw []msgpack.RawMessage) (any, error) {
	if method == nil {
		return nil, fmt.Errorf("drone-sim does not implement %.60q", name)
	}
	f := reflect.ValueOf(method)
	args, wanted := []reflect.Value{reflect.ValueOf(ctx)}, f.Type().NumIn()-1
	if len(raw) != wanted && (len(raw) != wanted-1 || f.Type().In(wanted) != reflect.TypeFor[Extra]()) {
		return nil, fmt.Errorf("rpclib: %s takes %d arguments, and was given %d", name, wanted, len(raw))
	}
	for i := range wanted {
		arg := reflect.New(f.Type().In(i + 1))
		if i < len(raw) {
			if err := decode(raw[i], arg); err != nil {
				return nil, fmt.Errorf("%s: argument %d: %w", name, i+1, err)
			}
		}
		args = append(args, arg.Elem())
	}
	results := f.Call(args)
	if err, _ := results[len(results)-1].Interface().(error); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(results) == 1 {
		return nil, nil
	}
	return results[0].Interface(), nil
}

func decode(raw []byte, into reflect.Value) error {
	if len(raw) == 0 { // the library's form of nil
		return errors.New("is None")
	}
	d := msgpack.GetDecoder()
	defer msgpack.PutDecoder(d)
	d.Reset(bytes.NewReader(raw))
	if d.Decode(into.Interface()) != nil {
		return fmt.Errorf("is not of the type %s", into.Type().Elem())
	}
	if !finite(into) {
		return errors.New("holds NaN or infinity")
	}
	return nil
}

func finite(v reflect.Value) bool {
	ok := true
	switch v.Kind() {
	case reflect.Float64:
		return math.Abs(v.Float()) <= math.MaxFloat32
	case reflect.Pointer:
		return v.IsNil() || finite(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			ok = ok && finite(v.Index(i))
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && !v.Type().Implements(reflect.TypeFor[Partial]()); i++ {
			ok = ok && finite(v.Field(i))
		}
	default:
	}
	return ok
}
