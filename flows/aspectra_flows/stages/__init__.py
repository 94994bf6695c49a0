"""The stages of `dvc.yaml`, one module each: load, call the library, save, say what was done."""
