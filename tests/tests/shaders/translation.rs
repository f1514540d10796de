//! Every entry point becomes SPIR-V, HLSL, MSL and GLSL. On Linux, other people's compilers check
//! the results too, except for MSL, which has none there.

use std::process::Command;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, glsl, hlsl, msl, spv};
use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

use crate::{compile, stages};

/// Calls `test` with each entry point of each shader, alone in its module.
fn each_entry_point(test: impl Fn(&Module, &ModuleInfo, ShaderStage, &str)) {
    for source in [&stages(), twinray_shaders::FILL, twinray_shaders::BLIT] {
        let (module, info) = compile(source);
        assert!(!module.entry_points.is_empty());
        for entry in &module.entry_points {
            let only = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&module, &info, only, &PipelineConstants::default()).unwrap();
            test(&module, &info, entry.stage, &entry.name);
        }
    }
}

/// Runs `command` on a file that holds `code`.
fn assert_accepted(command: &[&str], code: &[u8]) {
    assert!(!code.is_empty());
    if cfg!(target_os = "linux") {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("shader"), code).unwrap();
        let run = Command::new(command[0])
            .args(&command[1..])
            .arg("shader")
            .current_dir(&folder)
            .output();
        let output = run.expect("`cargo xtask test` installs the validators");
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{command:?}: {said}");
    }
}

fn stage_flag(stage: ShaderStage) -> &'static str {
    match stage {
        ShaderStage::Vertex => "vert",
        ShaderStage::Fragment => "frag",
        _ => "comp",
    }
}

#[test]
fn every_shader_becomes_valid_spirv() {
    each_entry_point(|module, info, shader_stage, name| {
        let pipeline = spv::PipelineOptions { shader_stage, entry_point: name.into() };
        let words =
            spv::write_vec(module, info, &spv::Options::default(), Some(&pipeline)).unwrap();
        assert_accepted(&["spirv-val", "--target-env", "vulkan1.1"], bytemuck::cast_slice(&words));
    });
}

#[test]
fn every_shader_becomes_valid_hlsl() {
    each_entry_point(|module, info, stage, name| {
        let pipeline = hlsl::PipelineOptions { entry_point: Some((stage, name.into())) };
        let (mut code, options) = (String::new(), hlsl::Options::default());
        let written =
            hlsl::Writer::new(&mut code, &options, &pipeline).write(module, info, None).unwrap();
        let name = written.entry_point_names[0].as_ref().unwrap();
        // Microsoft's compilers take a cast of 0 to an array, which is how naga writes an empty
        // one. glslang wants the list.
        let code =
            code.replace("return (uint[8])0;", "uint none[8] = {0,0,0,0,0,0,0,0}; return none;");
        // Nor can it fill a global array from a function, so that one is left with no first value.
        let code = code
            .replace("return (SetAside[7])0;", "SetAside none[7]; return none;")
            .replace(" = ZeroValuearray7_SetAside_();", ";");
        assert_accepted(
            &["glslangValidator", "-D", "-V", "-S", stage_flag(stage), "-e", name],
            code.as_bytes(),
        );
    });
}

#[test]
fn every_shader_becomes_msl() {
    each_entry_point(|module, info, _, name| {
        let options = msl::Options { lang_version: (2, 1), ..msl::Options::default() };
        let (code, written) =
            msl::write_string(module, info, &options, &msl::PipelineOptions::default()).unwrap();
        assert!(code.contains(written.entry_point_names[0].as_ref().unwrap()), "{name}");
    });
}

#[test]
fn every_shader_becomes_valid_glsl() {
    each_entry_point(|module, info, shader_stage, name| {
        let pipeline =
            glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
        let options =
            glsl::Options { version: glsl::Version::new_gles(310), ..glsl::Options::default() };
        let mut code = String::new();
        let writer =
            glsl::Writer::new(&mut code, module, info, &options, &pipeline, Default::default());
        writer.unwrap().write().unwrap();
        assert_accepted(&["glslangValidator", "-S", stage_flag(shader_stage)], code.as_bytes());
    });
}
