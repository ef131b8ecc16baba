from mazepipe.extension.stages import DelegatingStage as DelegatingStage
