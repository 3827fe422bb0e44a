package player

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestAPackedPlayerKeepsItsSettingsAndNamesNoPath(t *testing.T) {
	game := chess.Game()
	want := Settings{
		Name: "mine", Limits: Limits{Depth: 3}, Preset: "compare", Threads: 2, HashMB: 4, MoveOverhead: time.Second,
		Params: map[string]int{"x": 1},
	}
	own := want
	own.Weights, own.Evaluator = []byte("weights"), fileWith(t, "my.eval", "tables")
	packed, files, err := own.Pack(game)
	text, _ := json.Marshal(packed)
	if err != nil || bytes.Contains(text, []byte("my.eval")) {
		t.Fatalf("packed as %s, error %v", text, err)
	}
	var sent Settings
	if err := json.Unmarshal(text, &sent); err != nil {
		t.Fatal(err)
	}
	sent.Command, sent.Args, sent.Dir = "program", []string{"argument"}, "folder"
	sent.Git, sent.Built = revision.Source{Revision: "main", Build: "command"}, revision.Engine{Program: "program"}
	got, err := sent.Unpack(game, files, t.TempDir())
	if err != nil || contentOf(t, got.Evaluator) != "tables" || contentOf(t, got.ModelFile) != "weights" {
		t.Fatalf("unpacked as %+v, error %v", got, err)
	}
	if got.Evaluator, got.ModelFile = "", ""; !reflect.DeepEqual(got, want) {
		t.Errorf("unpacked as %+v, want %+v", got, want)
	}
	got, err = Settings{ModelFile: "my.sentei"}.Unpack(game, nil, t.TempDir())
	if err != nil || got.ModelFile != "" {
		t.Errorf("a worker would read %q; error %v", got.ModelFile, err)
	}
}

func TestAPlayerWithCodeOfItsOwnIsNotPacked(t *testing.T) {
	own := func(game *games.Game, o search.Options) (search.Player, error) { return search.New(game, o) }
	for _, p := range []Settings{{New: own}, {Extension: &pruning.Extension{}}} {
		_, _, err := p.Pack(chess.Game())
		wantRefusal(t, err, "only in this process")
	}
}

func TestEveryKeyIsReadWrittenAndPartOfTheIdentity(t *testing.T) {
	samples := map[reflect.Type]string{
		reflect.TypeFor[*int](): "3", reflect.TypeFor[*bool](): "true", reflect.TypeFor[*time.Duration](): "7ms",
		reflect.TypeFor[*string](): "hand", reflect.TypeFor[*[]string](): "-x",
	}
	for _, outside := range []bool{false, true} {
		var p Settings
		for _, k := range p.keys(outside) {
			text := samples[reflect.TypeOf(k.field)]
			if err := p.set(KeyValue{k.name, text}, outside); err != nil || text == "" ||
				!strings.Contains(k.text(), text) {
				t.Errorf("%s=%s reads as %q, error %v", k.name, text, k.text(), err)
			}
		}
		saved, _ := yaml.Marshal(p.YAML())
		p.Git = revision.Source{}
		withoutGit, _ := yaml.Marshal(p.YAML())
		for _, k := range p.keys(outside) {
			wantPhrases(t, string(saved)+string(withoutGit), k.name+":")
		}
	}
	identity, err := Settings{Preset: "hand", Threads: 2, HashMB: 3, MoveOverhead: time.Second}.Identity(chess.Game())
	if wantPhrases(t, fmt.Sprint(identity), "{preset hand} {threads 2} {hash 3} {overhead 1s}"); err != nil {
		t.Error(err)
	}
}
