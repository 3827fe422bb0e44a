package hugepage

import (
	"runtime"
	"strings"
	"testing"
)

func TestAllotCountsWhatIsHeld(t *testing.T) {
	var table []byte
	if err := Allot(64, func() { table = Make[byte](64 << 20) }); err != nil || table == nil {
		t.Fatalf("a small table was refused: %v", err)
	}
	for megabytes, want := range map[int]string{RoomMB() + 1: "there is room for", RoomMB() - 32: "other players"} {
		err := Allot(megabytes, func() { t.Errorf("%d MB were allotted", megabytes) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d MB: %v", megabytes, err)
		}
	}
	runtime.KeepAlive(table)
}
