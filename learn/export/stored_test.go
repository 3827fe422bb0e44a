package export

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"os"
	"testing"

	"github.com/sentei/sentei/pruning"
)

// The first release wrote these files, and the CSV whose lines and checksum are given.
// The last figure is the checksum of the ordering that they were recorded under.
func TestStoredSamplesExportAsTheyDid(t *testing.T) {
	stored := map[string]string{"order": "38 20e69b33 00000000", "learned": "157 bee9fb16 f4b9b678"}
	for name, want := range stored {
		packed, err := os.ReadFile("testdata/v1-" + name + ".samples.gz")
		if err != nil {
			t.Fatal(err)
		}
		file, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		samples, err := pruning.ReadSamples(file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var table bytes.Buffer
		if _, err := Samples(t.Context(), &table, samples, "csv", "", false); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := fmt.Sprintf("%d %08x %08x", bytes.Count(table.Bytes(), []byte("\n")),
			crc32.ChecksumIEEE(table.Bytes()), crc32.ChecksumIEEE(samples.Schema.Ordering)); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
