package param

import (
	"reflect"
	"strconv"
	"strings"
)

// Number reads a value of any numeric type, or text, as a number.
func Number(given any) (float64, bool) {
	switch v := reflect.ValueOf(given); {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	case v.Kind() == reflect.String:
		x, err := strconv.ParseFloat(v.String(), 64)
		return x, err == nil
	}
	return 0, false
}

func asBool(given any) (value, ok bool) {
	value = given == true || given == "true"
	return value, value || given == false || given == "false"
}

func asList(given any) ([]string, bool) {
	switch v := given.(type) {
	case []string:
		return v, true
	case string:
		return strings.FieldsFunc(v, func(r rune) bool { return string(r) == listSeparator }), true
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			text, ok := item.(string)
			if !ok {
				return nil, false
			}
			items[i] = text
		}
		return items, true
	}
	return nil, false
}
