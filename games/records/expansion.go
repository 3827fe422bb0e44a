package records

import (
	"fmt"
	"io"
)

// A compressed file may give freeBytes of text, and maxRatio bytes more for each
// of its own. A fixed size would refuse real databases, which pack under 20 to 1.
const (
	freeBytes = 64 << 20
	maxRatio  = 200
	// maxWindow bounds the memory that a zstd frame may ask for.
	maxWindow = 256 << 20
)

var errExpansion = fmt.Errorf(
	"it unpacks to over %d times its size, which real files do not; if it is sound, unpack it first", maxRatio)

// allowance compares the bytes of a file with those that have come out of it.
type allowance struct{ packed, plain int64 }

func (a *allowance) exceeded() bool { return a.plain > freeBytes+maxRatio*a.packed }

type counter struct {
	source io.Reader
	bytes  *int64
}

func (c counter) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	*c.bytes += int64(n)
	return n, err
}

// bounded refuses text that is far longer than the file that it came from.
type bounded struct {
	plain   io.Reader
	allowed *allowance
}

func (b bounded) Read(p []byte) (int, error) {
	if b.allowed.exceeded() {
		return 0, errExpansion
	}
	return counter{b.plain, &b.allowed.plain}.Read(p)
}
