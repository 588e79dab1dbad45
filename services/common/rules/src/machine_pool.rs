//! The rules of GCPMachinePool. Every field may be edited, since an edit makes a new instance template.

use capgke_api::{
    machine_pool::{ConfidentialCompute, EncryptionKey, GCPMachinePoolSpec as Spec, HostMaintenance, KeyType},
    names::non_empty,
};

use crate::{
    cluster::check_tags,
    document::{Context, Rules},
    format::{MACHINE_TYPE, SERVICE_ACCOUNT},
    labels::{network_tags, pairs, resource_labels},
    report::{Report, quoted, set},
};

impl Rules for Spec {
    fn check(&self, _: &Context, report: &mut Report) {
        report.required("instanceType", Some(&self.instance_type), &MACHINE_TYPE);
        check_confidential(self, report);
        report.not_negative("rootDeviceSize", self.root_device_size);
        self.root_disk_encryption_key.iter().for_each(|key| check_key("rootDiskEncryptionKey", key, report));
        for (index, disk) in self.additional_disks.iter().enumerate() {
            report.not_negative(format_args!("additionalDisks[{index}].size"), disk.size);
            if let Some(key) = &disk.encryption_key {
                check_key(&format!("additionalDisks[{index}].encryptionKey"), key, report);
            }
        }
        for (index, accelerator) in self.guest_accelerators.iter().enumerate() {
            report.not_negative(format_args!("guestAccelerators[{index}].count"), accelerator.count);
        }
        // The pool's controller lowers their case.
        let labels = pairs(&self.additional_labels).map(|(key, value)| (key.to_lowercase(), value.to_lowercase()));
        resource_labels(report, "additionalLabels", pairs(&labels.collect()));
        network_tags(report, "additionalNetworkTags", self.additional_network_tags.iter().map(String::as_str));
        check_tags(&self.resource_manager_tags, report);
        let email = self.service_accounts.as_ref().and_then(|account| account.email.as_deref());
        report.text("serviceAccounts.email", email, &SERVICE_ACCOUNT);
    }
}

fn check_confidential(spec: &Spec, report: &mut Report) {
    let Some(mode) = spec.confidential_compute else { return };
    let capable: &[&str] = match mode {
        ConfidentialCompute::Disabled => return,
        ConfidentialCompute::Enabled | ConfidentialCompute::AmdEncryptedVirtualization => &["n2d", "c2d", "c3d"],
        ConfidentialCompute::AmdEncryptedVirtualizationNestedPaging => &["n2d"],
        ConfidentialCompute::IntelTrustedDomainExtensions => &["c3"],
    };
    if spec.on_host_maintenance != Some(HostMaintenance::Terminate) {
        report.refuse("onHostMaintenance", format!("must be Terminate while confidentialCompute is {mode}"));
    }
    if set(spec.instance_type.split('-').next()).is_some_and(|series| !capable.contains(&series)) {
        let (name, capable) = (quoted(&spec.instance_type), capable.join(" or "));
        report.refuse(
            "instanceType",
            format!("{name} must be of the series {capable} while confidentialCompute is {mode}"),
        );
    }
}

fn check_key(path: &str, key: &EncryptionKey, report: &mut Report) {
    let key_type = key.key_type;
    for (field, is_set, is_needed) in [
        ("managedKey", key.managed_key.is_some(), key_type == KeyType::Managed),
        ("suppliedKey", key.supplied_key.is_some(), key_type == KeyType::Supplied),
    ] {
        if is_set != is_needed {
            let verb = if is_needed { "is required" } else { "cannot be set" };
            report.refuse(format_args!("{path}.{field}"), format!("{verb} while keyType is {key_type}"));
        }
    }
    if let Some(supplied) = key.supplied_key.as_ref().filter(|_| key_type == KeyType::Supplied)
        && non_empty(&supplied.raw_key).is_some() == non_empty(&supplied.rsa_encrypted_key).is_some()
    {
        report.refuse(format_args!("{path}.suppliedKey"), "needs exactly one of rawKey and rsaEncryptedKey");
    }
}
