package grpcagent

import (
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/clients/go/agent"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// This file converts between a custom game's messages and the JSON that its agents see.

func readCustomRules(rules *agentv1.CustomRules) *agent.CustomStart {
	return &agent.CustomStart{Settings: toJSON(structpb.NewStructValue(rules.GetSettings()))}
}

func readCustomView(message *agentv1.CustomView) *agent.CustomView {
	view := &agent.CustomView{
		View:       toJSON(message.GetView()),
		LegalMoves: make([]json.RawMessage, len(message.GetLegalMoves())),
		Snapshot:   message.GetSnapshot(),
	}
	for i, move := range message.GetLegalMoves() {
		view.LegalMoves[i] = toJSON(move)
	}
	return view
}

func toJSON(value *structpb.Value) json.RawMessage {
	text, _ := json.Marshal(value.AsInterface()) // AsInterface gives only what JSON can hold
	return text
}

func writeCustomMove(move any) (*agentv1.CustomMove, error) {
	text, err := json.Marshal(move)
	if err != nil {
		return nil, fmt.Errorf("the move cannot be written as JSON: %w", err)
	}
	value := new(structpb.Value)
	if err := value.UnmarshalJSON(text); err != nil {
		return nil, fmt.Errorf("the move cannot be sent: %w", err)
	}
	return &agentv1.CustomMove{Move: value}, nil
}
