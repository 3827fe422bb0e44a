package container

import (
	"bytes"
	"testing"
)

func TestABodyOfAnyLengthReadsBack(t *testing.T) {
	for _, length := range []int{0, 1, bodyFrame, bodyFrame + 1, 2 * bodyFrame} {
		body := bytes.Repeat([]byte("abc"), length)[:length]
		file, err := Model.Pack("header", body)
		if err != nil {
			t.Fatal(err)
		}
		var header string
		if got, err := Model.Unpack(file, &header); err != nil || header != "header" || !bytes.Equal(got, body) {
			t.Errorf("%d bytes read back as %d, with the header %q and the error %v", length, len(got), header, err)
		}
		if _, err := Model.Unpack(append(file, 0), &header); err == nil {
			t.Errorf("a byte after a body of %d was accepted", length)
		}
	}
}
