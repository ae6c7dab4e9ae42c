package take

import (
	"encoding/binary"
	"math"
	"strconv"
)

const billion = 1_000_000_000

// appendNumber rounds to a power of ten of steps in one unit, a billion at most. Whole numbers are written far quicker
// than floats.
func appendNumber(row []byte, value float64, steps uint64) []byte {
	if !(math.Abs(value) < billion) {
		return strconv.AppendFloat(row, value, 'f', -1, 64)
	}
	billionths := uint64(int64(math.Abs(value)*float64(steps) + 0.5))
	if steps != billion {
		billionths *= billion / steps
	}
	if value < 0 && billionths > 0 {
		row = append(row, '-')
	}
	if whole := billionths / billion; whole < 10 {
		row = append(row, '0'+byte(whole))
	} else {
		row = strconv.AppendUint(row, whole, 10)
	}
	return appendDecimals(row, uint32(billionths%billion))
}

// appendDecimals writes a point and up to nine digits, of which the last is not 0. For 0 it writes nothing.
func appendDecimals(row []byte, billionths uint32) []byte {
	if billionths == 0 {
		return row
	}
	row = append(row, '.', '0'+byte(billionths/1e8))
	row = appendFourDigits(row, billionths/1e4%1e4)
	row = appendFourDigits(row, billionths%1e4)
	for row[len(row)-1] == '0' {
		row = row[:len(row)-1]
	}
	return row
}

func appendFourDigits(row []byte, number uint32) []byte {
	return binary.BigEndian.AppendUint32(row, twoDigits(number/100)<<16|twoDigits(number%100))
}

// twoDigits returns the two characters of a number below 100, the first in the higher byte.
func twoDigits(number uint32) uint32 { return ('0'+number/10)<<8 | ('0' + number%10) }
