package conformance

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/internal/rpc"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// installProgram puts the fishery in a folder beside the assignment's.
func installProgram(w workspace) location {
	if err := os.CopyFS(filepath.Join(w.folder, "fishery"), os.DirFS("testdata/fishery")); err != nil {
		w.t.Fatal(err)
	}
	return location{game: "./fishery", assigned: "../fishery"}
}

// installService serves the fishery over gRPC. An assignment names it through a folder.
func installService(w workspace) location {
	manifest, err := os.ReadFile("testdata/fishery/game.yaml")
	if err != nil {
		w.t.Fatal(err)
	}
	python, err := toolchain.Python.Find()
	if err != nil {
		w.t.Fatal(err)
	}
	listener, err := rpc.Listen(w.t.Context(), "127.0.0.1:0")
	if err != nil {
		w.t.Fatal(err)
	}
	service := grpc.NewServer()
	gamev1.RegisterGameServiceServer(service, fisheryService{manifest: string(manifest), python: python.Path})
	go func() { _ = service.Serve(listener) }() // it ends when it is stopped
	w.t.Cleanup(service.Stop)

	address := "grpc://" + listener.Addr().String()
	w.write("fishery/game.yaml", strings.Replace(string(manifest), "main: game.py", "service: "+address, 1))
	return location{game: address, assigned: "../fishery", verifyFlags: "--game " + address}
}

// fisheryService is a GameService on the generated code alone. The fishery's script holds the
// state of each stream, so that its rules are written once.
type fisheryService struct {
	gamev1.UnimplementedGameServiceServer
	manifest, python string
}

func (f fisheryService) Describe(context.Context, *gamev1.DescribeRequest) (*gamev1.DescribeResponse, error) {
	return &gamev1.DescribeResponse{GameYaml: f.manifest}, nil
}

func (f fisheryService) Play(stream gamev1.GameService_PlayServer) error {
	script := exec.Command(f.python, "testdata/fishery/game.py")
	toScript, err := script.StdinPipe()
	if err != nil {
		return err
	}
	fromScript, err := script.StdoutPipe()
	if err != nil {
		return err
	}
	if err := script.Start(); err != nil {
		return err
	}
	defer func() { _ = script.Wait() }() // the referee has had its answers
	defer toScript.Close()

	answers := bufio.NewScanner(fromScript)
	for {
		request, err := stream.Recv()
		if err != nil {
			return err
		}
		line, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(request.GetMessage())
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(toScript, "%s\n", line); err != nil {
			return err
		}
		answers.Scan() // with no answer, there is nothing to decode
		answer := new(gamev1.GameMessage)
		if err := protojson.Unmarshal(answers.Bytes(), answer); err != nil {
			return err
		}
		if err := stream.Send(&gamev1.PlayResponse{Message: answer}); err != nil {
			return err
		}
	}
}
