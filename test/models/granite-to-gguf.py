"""Converts Granite's safetensors weights, which Ollama cannot import, to GGUF: granite-to-gguf.py FOLDER TARGET."""
import json
import sys
from pathlib import Path

import gguf
import numpy as np

ARCHITECTURE = gguf.MODEL_ARCH.GRANITE
Format = gguf.GGMLQuantizationType


def read_tensors(folder):
    for file in sorted(folder.glob("*.safetensors")):
        data = np.memmap(file, mode="r")
        start = 8 + int.from_bytes(data[:8], "little")
        for name, entry in json.loads(bytes(data[8:start])).items():
            if name == "__metadata__":
                continue
            assert entry["dtype"] == "BF16", f"{name} is {entry['dtype']}"
            first, last = (start + offset for offset in entry["data_offsets"])
            # A bfloat16 is the upper half of a float32.
            widened = np.array(data[first:last]).view(np.uint16).astype(np.uint32) << 16
            yield name, widened.view(np.float32).reshape(entry["shape"])


def interleave_halves(weights, heads):
    """The hub rotates each head's first half against its second, and GGUF rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def write_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)


def write_vocabulary(writer, config, tokenizer):
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = {**tokenizer["model"]["vocab"], **special}
    tokens = sorted(numbers, key=numbers.get)
    assert len(tokens) == config["vocab_size"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("refact")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def write_weights(writer, config, folder):
    names = gguf.get_tensor_name_map(ARCHITECTURE, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in read_tensors(folder):
        role = name.split(".")[-2]
        if role in rotated:
            weights = interleave_halves(weights, rotated[role])
        stored = Format.F32 if weights.ndim == 1 else Format.Q8_0 if role == "embed_tokens" else Format.Q4_0
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(weights, stored), raw_dtype=stored)


def convert(folder, target):
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[ARCHITECTURE])
    write_shape(writer, config)
    write_vocabulary(writer, config, json.loads((folder / "tokenizer.json").read_text(encoding="utf8")))
    write_weights(writer, config, folder)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


convert(Path(sys.argv[1]), sys.argv[2])
