package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeAnswersUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output, stdout := io.Pipe()
	status := make(chan int, 1)
	args := []string{"serve", t.TempDir(), "--addr", "127.0.0.1:0", "--game", "chess"}
	go func() {
		defer stdout.Close()
		p := process{args: args, stdin: strings.NewReader(""), stdout: stdout, stderr: io.Discard}
		status <- execute(ctx, p, testGames())
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(line))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("serve printed %q", line)
	}
	response, err := http.Get(address.JoinPath("api/games").String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var offered []struct{ Name string }
	err = json.NewDecoder(response.Body).Decode(&offered)
	if err != nil || len(offered) != 2 || offered[0].Name != "chess" {
		t.Errorf("the games are %v (%v)", offered, err)
	}
	runCLI(t, "serve", "--addr", address.Host).wantFailure(1, "choose another --addr")
	interrupt()
	if got := <-status; got != exitInterrupted {
		t.Errorf("status %d after an interrupt", got)
	}
}

func TestServeRefusesBadSettings(t *testing.T) {
	runCLI(t, "serve", "--addr", "8080").wantFailure(exitUsage, "HOST:PORT")
	runCLI(t, "serve", "--addr", "127.0.0.1:0", "--token", "short").wantFailure(exitUsage, "16 characters")
	runCLI(t, "serve", "--addr", "127.0.0.1:0", filepath.Join(t.TempDir(), "missing")).wantFailure(1, "missing")
}
